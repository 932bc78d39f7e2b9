-- Every provider who needs an alias.
select entity_id from variation
where level = 'provider'
union
select entity_id from practice_use
where level = 'provider' and entity_id <> 'unknown'
