-- Who sits with whom in each stage of a round. `tables` is a JSON list of lists of submissions, and `byes` is one list.
create table stages (
  series_id integer not null references series,
  number integer not null,
  first_fixture integer not null,
  last_fixture integer not null,
  byes text not null,
  tables text not null,
  primary key (series_id, number)
) strict;

create trigger stages_never_change before update on stages
begin
  select raise(abort, 'a stage of a round never changes');
end;

-- A round that ended with fixtures unplayed counts only if this is set. Those that counted until now go on counting.
alter table series add column counts_incomplete integer not null default 0;
update series set counts_incomplete = 1 where kind = 'round' and status = 'finished' and set_aside > 0;

alter table leagues add column archived integer not null default 0;

-- A submission can be set aside. SQLite changes a column's check only by replacing the column.
drop index submissions_unchecked;
alter table submissions rename column status to earlier_status;
alter table submissions add column status text not null default 'queued'
  check (status in ('queued', 'checking', 'admitted', 'refused', 'set_aside'));
update submissions set status = earlier_status;
alter table submissions drop column earlier_status;
create index submissions_unchecked on submissions (id) where status in ('queued', 'checking');
create index submissions_set_aside on submissions (id) where status = 'set_aside';

-- The sums are now worked out by Liga, and not by views. `fixtures.counted` has a bit for each seat that counts.
drop view standings;
drop view season_totals;
drop view round_totals;
drop view fixture_outcomes;
drop table totals;
drop table pair_totals;
delete from outcomes;
update fixtures set counted = 0;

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
  difference integer not null,
  faults integer not null,
  unsandboxed integer not null,
  survived integer not null,
  score integer not null,
  primary key (series_id, stage, entrant_id)
) strict, without rowid;

create table pair_totals (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  opponent_id integer not null references entrants,
  matches integer not null,
  points any not null,
  halves integer not null,
  primary key (series_id, entrant_id, opponent_id)
) strict, without rowid;

-- A copy of each league's season as Liga last ranked it, for people with the sqlite3 shell. Liga never reads it.
create table season_rows (
  entrant_id integer primary key references entrants on delete cascade,
  rank integer not null,
  matches integer not null,
  wins integer not null,
  draws integer not null,
  losses integer not null,
  points any not null,
  difference integer not null,
  faults integer not null,
  unsandboxed integer not null
) strict;

create view standings as
select l.name as league, r.rank, e.name as entrant, r.matches, r.wins, r.draws, r.losses, r.points, r.difference,
       r.faults, r.unsandboxed
from season_rows r
join entrants e on e.id = r.entrant_id
join leagues l on l.id = e.league_id
order by l.name, r.rank, e.name_key;

-- Drawing the stages of earlier rounds and making the sums again takes more than SQL. Liga does both when it sees this.
insert into site select 'rounds_lack_stages', 'yes' where exists (select 1 from leagues);
