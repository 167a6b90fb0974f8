-- A bot's standard error is also kept deal by deal. The matches that were played before this have none.
alter table standard_errors add column by_deal blob;

-- Where a bot crashed, which is found by running it again. The explanation is null until that has been done.
create table crash_reports (
  match_id integer not null references matches on delete cascade,
  place integer not null,
  explanation text,
  asked_at integer not null,
  primary key (match_id, place)
) strict;
create index crash_reports_waiting on crash_reports (asked_at) where explanation is null;
