-- Who won each tie of a cup. `tie` is its index in the bracket, and `winner` a place in `round_entrants`.
create table cup_decisions (
  id integer primary key,
  series_id integer not null references series on delete cascade,
  stage integer not null,
  tie integer not null,
  winner integer not null,
  ground integer not null,
  first_points real not null,
  second_points real not null,
  unique (series_id, tie)
) strict;

-- `pairing` and `cup_top` replace the league's settings of those names in a scheduled cup.
alter table schedules add column pairing text;
alter table schedules add column cup_top integer;

-- A ladder that has chosen its fixtures goes on ranking by rating, since its entrants have met different opponents.
alter table series add column chooses integer not null default 0;

alter table results add column seed integer not null default 0;
