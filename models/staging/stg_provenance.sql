-- One row: what kind of data this run is on.
with files as (select max(is_simulated) as is_simulated from {{ ref('input_profile') }})

select
    coalesce(connector.is_simulated or files.is_simulated, false) as is_simulated,
    connector.cost_basis,
    connector.has_calendar
from {{ ref('input_sources') }} as connector
cross join files
