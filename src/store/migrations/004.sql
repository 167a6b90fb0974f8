-- Places that are shared give half points. A column's type can change only with its table.
create temp table kept as select * from results;
drop table results;
create table results (
  match_id integer not null references matches,
  place integer not null,
  entrant_id integer not null references entrants,
  score integer not null,
  points any not null,
  finish text not null check (finish in ('win', 'draw', 'loss')),
  difference integer not null,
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
insert into results select *, 0, 0 from kept;
drop table kept;
create index results_by_entrant on results (entrant_id);

create temp table kept as select * from totals;
drop table totals;
create table totals (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  matches integer not null,
  wins integer not null,
  draws integer not null,
  losses integer not null,
  points any not null,
  difference integer not null,
  faults integer not null,
  unsandboxed integer not null,
  primary key (series_id, entrant_id)
) strict, without rowid;
insert into totals select * from kept;
drop table kept;

create temp table kept as select * from pair_totals;
drop table pair_totals;
create table pair_totals (
  series_id integer not null references series,
  entrant_id integer not null references entrants,
  opponent_id integer not null references entrants,
  matches integer not null,
  points any not null,
  primary key (series_id, entrant_id, opponent_id)
) strict, without rowid;
insert into pair_totals select * from kept;
drop table kept;

-- round_entrants also has the house bots that fill a round's tables, and who is on a ladder of larger tables.
drop view round_totals;
create view round_totals as
select s.league_id, s.id as series_id, s.number, s.friendly, s.status, r.entrant_id,
       ifnull(t.matches, 0) as matches, ifnull(t.wins, 0) as wins, ifnull(t.draws, 0) as draws,
       ifnull(t.losses, 0) as losses, ifnull(t.points, 0) + ifnull(r.bye_points, 0) as points,
       ifnull(t.difference, 0) as difference, ifnull(t.faults, 0) as faults, ifnull(t.unsandboxed, 0) as unsandboxed
from series s
join round_entrants r on r.series_id = s.id
join entrants e on e.id = r.entrant_id and e.status not in ('disqualified', 'house')
left join totals t on t.series_id = s.id and t.entrant_id = r.entrant_id
where s.kind = 'round';

drop view standings;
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
       cast(s.draws as integer) as draws, cast(s.losses as integer) as losses,
       iif(s.points = round(s.points), cast(s.points as integer), s.points) as points,
       cast(s.difference as integer) as difference, cast(s.faults as integer) as faults,
       cast(s.unsandboxed as integer) as unsandboxed
from sums s
join leagues l on l.id = s.league_id
left join between_level b on b.id = s.id
order by l.name, rank, s.name_key;
