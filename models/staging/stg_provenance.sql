-- One row: what kind of data this run is on. Charges stand in for costs only if no line has a direct_cost.
with files as (
    select
        max(is_simulated) as is_simulated,
        coalesce(
            max(table_name = 'costs' and column_name = 'charge' and given > 0 and is_parsed), false
        ) as has_charges
    from {{ ref('input_profile') }}
)

select
    coalesce(connector.is_simulated or files.is_simulated, false) as is_simulated,
    case
        when not files.has_charges then connector.cost_basis
        -- A connector may say what its charges are of.
        else 'estimated cost (from charges)' || {{ regex_group('connector.cost_basis', '^charges(.*)') }}
    end as cost_basis,
    connector.has_calendar,
    files.has_charges
from {{ ref('input_sources') }} as connector
cross join files
