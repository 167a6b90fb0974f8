-- Earlier versions did not record who chose a password. It counts as the first one only where an imported pupil shows no
-- sign of having used the account.
alter table accounts add column own_password integer not null default 0;
update accounts set own_password = 1
where import_key is null or id in (select account_id from tokens)
   or id in (select account_id from entrants where account_id is not null);

-- A pupil is known by the school's id for them, and no longer by the spelling that the first list had.
alter table accounts rename column import_key to student_id;
update accounts set student_id = null;

-- A class list that still has a pupil's former nickname must not undo the renaming.
alter table accounts add column former_names text not null default '';

-- A note on a shared source names nobody. The names are looked up when it is read.
update submissions set notes = (
  select json_group_array(json(note)) from (
    select distinct iif(value ->> 'code' = 'likeness.entrant', '{"code":"likeness.entrant","arguments":{}}', value) as note
    from json_each(submissions.notes)))
where notes like '%likeness.entrant%';
