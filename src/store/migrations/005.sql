-- The other machine that played a match, or nothing.
alter table matches add column worker text not null default '';
