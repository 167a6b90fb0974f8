-- Each version of a game with a judge. `version` is the game's files and `judge` its built judge. The version of a name
-- with the highest `place` is the current one.
create table games (
  version blob primary key references blobs,
  name text not null,
  judge blob not null references blobs,
  place integer not null unique,
  added_at integer not null
) strict;

-- These are null for a game whose rules are compiled into Liga.
alter table leagues add column game_version blob references games;
alter table series add column game_version blob references games;
alter table comparisons add column game_version blob references games;

-- The last failure of each league's judge, until the organiser has dealt with it.
create table judge_failures (
  league_id integer primary key references leagues on delete cascade,
  version blob not null references games,
  cause text not null,
  standard_error blob not null,
  input blob not null,
  failed_at integer not null
) strict;

-- A judge's scores may be fractions. A column's type can change only with its table.
create temp table kept as select * from results;
drop table results;
create table results (
  match_id integer not null references matches,
  place integer not null,
  entrant_id integer not null references entrants,
  score any not null,
  points any not null,
  finish text not null check (finish in ('win', 'draw', 'loss')),
  difference any not null,
  charged_us integer not null,
  processor_us integer not null,
  idle_us integer not null,
  startup_us integer not null,
  slowest_us integer not null,
  memory_kib integer not null,
  fault text,
  survived integer not null,
  strikes integer not null,
  primary key (match_id, place)
) strict, without rowid;
insert into results select * from kept;
drop table kept;
create index results_by_entrant on results (entrant_id);

create temp table kept as select * from totals;
drop table totals;
create table totals (
  series_id integer not null references series,
  stage integer not null,
  entrant_id integer not null references entrants,
  group_number integer not null,
  matches integer not null,
  wins integer not null,
  draws integer not null,
  losses integer not null,
  points any not null,
  difference any not null,
  faults integer not null,
  unsandboxed integer not null,
  survived integer not null,
  score any not null,
  primary key (series_id, stage, entrant_id)
) strict, without rowid;
insert into totals select * from kept;
drop table kept;

create temp table kept as select * from season_rows;
drop table season_rows;
create table season_rows (
  entrant_id integer primary key references entrants on delete cascade,
  rank integer not null,
  matches integer not null,
  wins integer not null,
  draws integer not null,
  losses integer not null,
  points any not null,
  difference any not null,
  faults integer not null,
  unsandboxed integer not null
) strict;
insert into season_rows select * from kept;
drop table kept;
