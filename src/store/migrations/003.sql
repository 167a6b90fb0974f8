-- What ratings need of a played fixture. Both lists go by place. A seat has 2 halves for each other that it finished
-- above in a leg, and 1 for each that it was level with.
create view fixture_outcomes as
select f.id, f.series_id, f.counted,
  (select group_concat(submission_id, ' ') from (select submission_id from seats where fixture_id = f.id order by place))
    as submissions,
  (select group_concat(halves, ' ') from (
    select sum(1 + iif(own.finish = other.finish, sign(own.points - other.points),
                       iif(own.finish = 'win' or other.finish = 'loss', 1, -1))) as halves
    from matches m join results own on own.match_id = m.id
    join results other on other.match_id = m.id and other.place != own.place
    where m.fixture_id = f.id group by own.place order by own.place)) as halves,
  (select count(*) from matches where fixture_id = f.id) as legs
from fixtures f;

-- Like the totals, a sum over the fixtures that are counted.
create table outcomes (
  series_id integer not null references series,
  submissions text not null,
  halves text not null,
  legs integer not null,
  fixtures integer not null,
  primary key (series_id, submissions, halves)
) strict, without rowid;

insert into outcomes
select series_id, submissions, halves, legs, count(*) from fixture_outcomes where counted group by 1, 2, 3;

create table comparisons (
  id integer primary key autoincrement,
  entrant_id integer not null references entrants,
  newer_id integer not null references submissions,
  older_id integer not null references submissions,
  settings text not null,
  secret blob not null,
  status text not null check (status in ('playing', 'stronger', 'not stronger', 'undecided', 'stopped')),
  results text not null default '',
  spent_ms integer not null default 0,
  started_at integer not null
) strict;
create index comparisons_by_entrant on comparisons (entrant_id);
create index comparisons_playing on comparisons (id) where status = 'playing';

create table coachings (
  submission_id integer primary key references submissions,
  settings text not null,
  report text,
  asked_at integer not null
) strict;
create index coachings_waiting on coachings (asked_at) where report is null;
