-- One row per code and unit. Each diagnosis has a twin, a feature only, for when it was made in an earlier stay.
with codes as (
    select
        code_id,
        domain,
        code,
        unit,
        coalesce(group_name, description) as description
    from {{ ref('stg_codes') }}
    where code_id is not null
    qualify row_number() over (
        partition by code_id order by coalesce(group_name, description) is null, description
    ) = 1
)

select
    code_id,
    domain,
    code,
    unit,
    description
from codes
union all
select
    code_id + 1 as code_id,
    domain,
    code,
    'earlier stay' as unit,
    description
from codes
where domain = 'diagnosis'
