-- One row per hospital panel, entity, period and exposure.
with stays as (select * from {{ ref('int_panel_members') }}),

exposures as (select * from {{ ref('int_panel_exposures') }}),

stay_codes as (
    select * from {{ ref('int_stay_codes') }}
    where is_exposure and code_id in (select exposures.code_id from exposures)
),

missing_feeds as (select * from {{ ref('int_missing_feeds') }}),

uses as (
    select
        stays.panel_id,
        stays.entity_id,
        stays.period,
        stays.drg_family,
        exposures.variable,
        count(*) as stays,
        count(stay_codes.stay_id) as users
    from stays
    inner join exposures on stays.panel_id = exposures.panel_id
    left join stay_codes on stays.stay_id = stay_codes.stay_id and exposures.code_id = stay_codes.code_id
    left join missing_feeds on stays.stay_id = missing_feeds.stay_id and exposures.domain = missing_feeds.domain
    where missing_feeds.stay_id is null
    group by all
),

family_rates as (
    select
        panel_id,
        drg_family,
        variable,
        sum(users) * 1e0 / sum(stays) as rate
    from uses
    group by all
)

-- Use above what the DRGs treated would give, or a surgeon's whole specialty would pass for a practice.
select
    uses.panel_id,
    uses.entity_id,
    uses.period,
    uses.variable,
    cast(sum({{ as_decimal('uses.users - uses.stays * family_rates.rate', 6) }}) as double) / sum(uses.stays) as value
from uses
inner join family_rates using (panel_id, drg_family, variable)
group by all
