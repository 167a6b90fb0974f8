-- docs/schema.md describes each table. Times are milliseconds since 1970, in UTC.

create table site (
  key text primary key,
  value text not null
) strict, without rowid;

create table accounts (
  id integer primary key autoincrement,
  name text not null,
  name_key text not null unique,
  role text not null check (role in ('organiser', 'contestant')),
  password_hash text not null,
  real_name text not null,
  class text not null,
  import_key text unique,
  disabled integer not null default 0,
  created_at integer not null
) strict;

create table tokens (
  id integer primary key autoincrement,
  hash blob not null unique,
  account_id integer not null references accounts on delete cascade,
  created_at integer not null
) strict;
create index tokens_by_account on tokens (account_id);

create table leagues (
  id integer primary key,
  name text not null,
  name_key text not null unique,
  game text not null,
  settings text not null,
  created_at integer not null
) strict;

create table entrants (
  id integer primary key,
  league_id integer not null references leagues,
  name text not null,
  name_key text not null,
  status text not null check (status in ('active', 'withdrawn', 'disqualified', 'house')),
  account_id integer references accounts on delete set null,
  submission_id integer references submissions,
  unique (league_id, name_key),
  unique (account_id, league_id)
) strict;

create table blobs (
  hash blob primary key,
  content blob not null
) strict;

create table submissions (
  id integer primary key autoincrement,
  entrant_id integer not null references entrants,
  filename text not null,
  upload blob references blobs,
  try_only integer not null,
  wants_practice integer not null,
  status text not null check (status in ('queued', 'checking', 'admitted', 'refused')),
  program blob references blobs,
  likeness blob,
  explanation text not null default '[]',
  warnings text not null default '[]',
  notes text not null default '[]',
  submitted_at integer not null
) strict;
create index submissions_by_entrant on submissions (entrant_id);
create index submissions_unchecked on submissions (id) where status in ('queued', 'checking');
create index submissions_by_likeness on submissions (likeness);
create index submissions_by_upload on submissions (upload);
create index submissions_by_program on submissions (program);

create table series (
  id integer primary key,
  league_id integer not null references leagues,
  kind text not null check (kind in ('round', 'ladder', 'practice')),
  number integer not null,
  status text not null check (status in ('waiting', 'playing', 'finished', 'cancelled', 'annulled')),
  settings text not null,
  friendly integer not null default 0,
  repeat integer not null default 0,
  secret blob,
  commitment blob,
  seeded integer not null default 0,
  last_submission integer not null default 0,
  planned integer not null default 0,
  played integer not null default 0,
  set_aside integer not null default 0,
  note text not null default '',
  started_at integer not null,
  ended_at integer,
  unique (league_id, kind, number),
  unique (league_id, secret)
) strict;

create table round_entrants (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  submission_id integer not null references submissions,
  place integer not null default 0,
  bye_points integer,
  primary key (series_id, entrant_id)
) strict, without rowid;

create table fixtures (
  id integer primary key autoincrement,
  series_id integer not null references series,
  number integer not null,
  key blob not null,
  status text not null check (status in ('waiting', 'played', 'set aside')),
  owner_id integer references entrants,
  counted integer not null default 0,
  reason text,
  queued_at integer,
  played_at integer,
  unique (series_id, number)
) strict;
create index fixtures_waiting on fixtures (owner_id, series_id) where status = 'waiting';
create index fixtures_set_aside on fixtures (series_id) where status = 'set aside';

create table seats (
  fixture_id integer not null references fixtures on delete cascade,
  place integer not null,
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  submission_id integer not null references submissions,
  primary key (fixture_id, place)
) strict, without rowid;
create index seats_by_entrant on seats (entrant_id, series_id);

create table matches (
  id integer primary key,
  fixture_id integer not null references fixtures,
  league_id integer not null references leagues,
  series_id integer not null references series,
  leg integer not null,
  deals integer not null,
  faulted integer not null,
  sandboxed integer not null,
  last_told_ms text not null,
  unique (fixture_id, leg)
) strict;
create index matches_by_league on matches (league_id);
create index matches_by_series on matches (series_id);
create index matches_faulted on matches (league_id) where faulted;

create table results (
  match_id integer not null references matches,
  place integer not null,
  entrant_id integer not null references entrants,
  score integer not null,
  points integer not null,
  finish text not null check (finish in ('win', 'draw', 'loss')),
  difference integer not null,
  charged_us integer not null,
  processor_us integer not null,
  idle_us integer not null,
  startup_us integer not null,
  slowest_us integer not null,
  memory_kib integer not null,
  fault text,
  primary key (match_id, place)
) strict, without rowid;
create index results_by_entrant on results (entrant_id);

create table logs (
  match_id integer primary key references matches,
  deals blob not null
) strict;

create table standard_errors (
  match_id integer not null references matches,
  place integer not null,
  text blob not null,
  primary key (match_id, place)
) strict;

-- These two are sums over the fixtures that are counted, and can be made again from them.
create table totals (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  matches integer not null,
  wins integer not null,
  draws integer not null,
  losses integer not null,
  points integer not null,
  difference integer not null,
  faults integer not null,
  unsandboxed integer not null,
  primary key (series_id, entrant_id)
) strict, without rowid;

create table pair_totals (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  opponent_id integer not null references entrants,
  matches integer not null,
  points integer not null,
  primary key (series_id, entrant_id, opponent_id)
) strict, without rowid;

create table schedules (
  id integer primary key autoincrement,
  league_id integer not null references leagues,
  first_at integer not null,
  next_at integer not null,
  every text,
  until_day text,
  skipped_days text not null,
  repeat integer,
  friendly integer not null
) strict;

-- Each entrant's sums in each round that it was in, with the points for a bye.
create view round_totals as
select s.league_id, s.id as series_id, s.number, s.friendly, s.status, r.entrant_id,
       ifnull(t.matches, 0) as matches, ifnull(t.wins, 0) as wins, ifnull(t.draws, 0) as draws,
       ifnull(t.losses, 0) as losses, ifnull(t.points, 0) + ifnull(r.bye_points, 0) as points,
       ifnull(t.difference, 0) as difference, ifnull(t.faults, 0) as faults, ifnull(t.unsandboxed, 0) as unsandboxed
from series s
join round_entrants r on r.series_id = s.id
join entrants e on e.id = r.entrant_id and e.status != 'disqualified'
left join totals t on t.series_id = s.id and t.entrant_id = r.entrant_id;

-- Those of them that count for the season, by the league's setting: "all", "best:N" or "last:N".
create view season_totals as
select * from (
  select t.*, l.settings ->> 'season' as season,
         row_number() over (partition by t.league_id, t.entrant_id
                            order by t.points desc, t.difference desc, t.number) as best,
         dense_rank() over (partition by t.league_id order by t.number desc) as last
  from round_totals t
  join leagues l on l.id = t.league_id
  where not t.friendly and t.status in ('playing', 'finished')
)
where case substr(season, 1, 5) when 'best:' then best when 'last:' then last else 0 end
      <= cast(substr(season, 6) as integer) or season is null;

-- The season's table of every league, for people with the sqlite3 shell.
create view standings as
with sums as (
  select e.league_id, e.id, e.name, e.name_key, total(t.matches) as matches, total(t.wins) as wins,
         total(t.draws) as draws, total(t.losses) as losses, total(t.points) as points,
         total(t.difference) as difference, total(t.faults) as faults, total(t.unsandboxed) as unsandboxed
  from entrants e
  left join season_totals t on t.entrant_id = e.id
  where t.entrant_id is not null or (e.status = 'active' and e.submission_id is not null)
  group by e.id
), between_level as (
  select own.id, sum(p.points) as points
  from sums own
  join season_totals t on t.entrant_id = own.id
  join pair_totals p on p.series_id = t.series_id and p.entrant_id = own.id
  join sums other on other.id = p.opponent_id and other.points = own.points
  group by own.id
)
select l.name as league,
       rank() over (partition by l.id order by s.points desc, ifnull(b.points, 0) desc, s.difference desc) as rank,
       s.name as entrant, cast(s.matches as integer) as matches, cast(s.wins as integer) as wins,
       cast(s.draws as integer) as draws, cast(s.losses as integer) as losses, cast(s.points as integer) as points,
       cast(s.difference as integer) as difference, cast(s.faults as integer) as faults,
       cast(s.unsandboxed as integer) as unsandboxed
from sums s
join leagues l on l.id = s.league_id
left join between_level b on b.id = s.id
order by l.name, rank, s.name_key;
