-- The code that an account has typed into the site's editor and not yet sent. `origin` names what the editor was opened
-- with, so that changing one program does not replace the draft of another.
create table drafts (
  account_id integer not null references accounts on delete cascade,
  league_id integer not null references leagues on delete cascade,
  origin text not null,
  code text not null,
  filename text not null,
  try_only integer not null,
  saved_at integer not null,
  writer text not null,
  primary key (account_id, league_id, origin)
) strict;
