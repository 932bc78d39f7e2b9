-- The panels in which changes over time were not sought, and how many entities that takes.
select distinct
    case column_name when 'provider_id' then 'providers' when 'facility_id' then 'facilities' else 'panel' end as among,
    try_cast(regexp_extract(detail, '.*needs (\d+)', 1) as int) as needs
from data_quality
where check_name = 'too_small_for_a_panel'
order by all desc
