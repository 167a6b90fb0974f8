-- An account can be an assistant. SQLite changes a column's check only by replacing the column.
alter table accounts rename column role to earlier_role;
alter table accounts add column role text not null default 'contestant'
  check (role in ('organiser', 'assistant', 'contestant'));
update accounts set role = earlier_role;
alter table accounts drop column earlier_role;

create table assistants (
  account_id integer not null references accounts on delete cascade,
  league_id integer not null references leagues on delete cascade,
  primary key (account_id, league_id)
) strict, without rowid;

alter table leagues add column paused integer not null default 0;

-- A team is an entrant with no account of its own. A row stays when its member leaves, and keeps their marks.
alter table entrants add column is_team integer not null default 0;
create table memberships (
  entrant_id integer not null references entrants on delete cascade,
  account_id integer not null references accounts on delete cascade,
  joined_at integer not null,
  left_at integer,
  withdrew_own integer not null
) strict;
create index memberships_by_entrant on memberships (entrant_id);
create index memberships_by_account on memberships (account_id);

create table invitations (
  entrant_id integer not null references entrants on delete cascade,
  account_id integer not null references accounts on delete cascade,
  primary key (entrant_id, account_id)
) strict, without rowid;

alter table submissions add column sender_id integer references accounts on delete set null;
create index submissions_by_sender on submissions (sender_id) where sender_id is not null;

create table milestones (
  id integer primary key autoincrement,
  league_id integer not null references leagues,
  name text not null,
  need integer not null,
  submission_id integer not null references submissions,
  house_bot text not null,
  secret blob not null
) strict;

-- Attempts with one `trial` are of the same program at the same milestone under the same rules, and share one result.
alter table comparisons add column milestone_id integer references milestones on delete cascade;
alter table comparisons add column trial blob;
alter table comparisons add column has_ended_before integer not null default 0;
create index comparisons_by_trial on comparisons (trial) where trial is not null;

create table history (
  id integer primary key,
  league_id integer references leagues on delete cascade,
  at integer not null,
  actor_kind integer not null,
  actor_name text not null,
  actor_id integer references accounts on delete set null,
  what text not null,
  account_id integer references accounts on delete set null,
  entrant_id integer references entrants on delete set null
) strict;
