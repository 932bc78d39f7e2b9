-- Each facility's, service's and provider's part of what an initiative saved, the largest gain or loss first.
select
    finding_id as id,
    entity,
    money(saving, digits := 2) as saving
from listed_shares
where is_shown
order by id asc, abs(money(listed_shares.saving, digits := 2)) desc, entity asc
