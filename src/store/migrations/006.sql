-- Stages of rounds.
select 1
