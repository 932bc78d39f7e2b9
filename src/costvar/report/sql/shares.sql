-- Each facility's, service's and provider's part of what an initiative saved.
select
    finding_id as id,
    entity,
    money(saving, digits := 2) as saving
from listed_shares
where is_shown
order by id asc, saving desc, entity asc
