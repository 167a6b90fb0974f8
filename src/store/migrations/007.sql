-- Hold'em has gained the setting "points". What was stored without it was scored as "top", and stays so.
update leagues set settings = json_insert(settings, '$.points', 'top') where game = 'holdem';
update series set settings = json_insert(settings, '$.points', 'top')
where league_id in (select id from leagues where game = 'holdem');
update comparisons set settings = json_insert(settings, '$.points', 'top')
where entrant_id in (select e.id from entrants e join leagues l on l.id = e.league_id where l.game = 'holdem');

-- The coach's stored tips were in chips, which hold only at the first stake. These reports wait to be made again.
update coachings set report = null where json_array_length(report, '$.leaks') > 0;
