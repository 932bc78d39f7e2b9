-- One row: whether the input has what a search for practices needs. The command's summary reads it too.
select
    -- A diagnosis or a principal procedure is the patient's problem, and is compared with another of its kind.
    exists (
        from opportunities
        where
            domain not in ('diagnosis', 'procedure') or kind = 'practice'
            or domain = 'procedure' and starts_with(comparator, 'Stays without ')
    ) as has_orders,
    (select count(first_month) > 0 from headline) as has_dates,
    count(*) filter (level = 'provider') as providers,
    count(*) filter (level = 'facility') as facilities,
    datediff('month', min(first_month), max(last_month)) + 1 as months
from variation
where is_all_families
