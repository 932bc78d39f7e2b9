-- One row per DRG family and exposure, in words as well as numbers, before any verdict or money.
{{ config(materialized='view') }}

with exposures as (select * from {{ ref('int_family_exposures') }}),

judgements as (select * from {{ ref('exposure_judgements') }}),

-- A supply that comes with an exposure adds to its cost, and one that it replaces comes off.
bundles as (
    select
        leads.drg_family,
        leads.code_id,
        {{ exact_sum("case when companions.domain = 'supply' and companions.exposure_code != leads.exposure_code
            then judgements.lead_correlation * companions.item_cost end") }} as item_cost,
        min(companions.exposure_name) filter (where judgements.lead_correlation < -0.8) as alternative_name
    from judgements
    inner join exposures as companions
        on judgements.drg_family = companions.drg_family and judgements.code_id = companions.code_id
    inner join exposures as leads
        on judgements.drg_family = leads.drg_family and judgements.lead_code_id = leads.code_id
    where judgements.reason = 'travels_with_another'
    group by leads.drg_family, leads.code_id
),

joined as (
    select
        exposures.*,
        case
            when judgements.usual_cost < judgements.excess / 10 then 'many times more'
            else
                'about '
                || cast(cast(round(100 * abs(judgements.excess) / nullif(judgements.usual_cost, 0)) as int) as string)
                || case when judgements.excess > 0 then '% more' else '% less' end
        end as excess_in_words,
        judgements.instead_code_id,
        coalesce(judgements.reason, exposures.untested_reason, 'too_few_stays') as reason,
        coalesce(judgements.varies_by_facility, families.providers < 2) as is_by_facility,
        coalesce(exposures.item_cost + bundles.item_cost, exposures.item_cost, bundles.item_cost) as own_cost,
        leads.finding_id as bundled_with,
        leads.exposure_name as lead_name,
        coalesce(instead.exposure_name, bundles.alternative_name) as instead_name,
        families.drg_system,
        families.family_name,
        families.providers,
        families.facilities,
        families.is_by_operator,
        concat_ws(
            ', ',
            case when families.providers > 1 then 'provider' end,
            case when families.facilities > 1 then 'facility' end,
            case
                when families.has_principal_diagnoses and exposures.role != 'principal_diagnosis'
                    then 'principal diagnosis'
            end,
            case
                when families.is_surgical and exposures.role not in ('principal_diagnosis', 'principal_procedure')
                    then 'principal procedure'
            end,
            'DRG family'
        ) as likeness
    from exposures
    inner join {{ ref('int_drg_families') }} as families on exposures.drg_family = families.drg_family
    left join judgements on exposures.drg_family = judgements.drg_family and exposures.code_id = judgements.code_id
    left join bundles on exposures.drg_family = bundles.drg_family and exposures.code_id = bundles.code_id
    left join exposures as leads
        on
            judgements.drg_family = leads.drg_family
            and judgements.lead_code_id = leads.code_id
            and judgements.reason = 'travels_with_another'
    left join exposures as instead
        on judgements.drg_family = instead.drg_family and judgements.instead_code_id = instead.code_id
)

select
    joined.*,
    reasons.missing_evidence,
    case
        when joined.instead_code_id = 0 then 'Stays with no principal procedure'
        when joined.instead_name is not null then 'Stays with ' || joined.instead_name || ' instead'
        when joined.role = 'principal_diagnosis' then 'Stays with another principal diagnosis'
        when joined.role = 'principal_procedure' then 'Stays with another principal procedure'
        else 'Stays without ' || joined.exposure_name
    end || ' (same ' || joined.likeness || ')' as comparator,
    case
        when joined.is_by_facility then 'facility'
        when joined.is_by_operator then 'operating provider'
        else 'attending provider'
    end as attributed_to,
    case
        when joined.is_by_facility then 'Facilities'
        when joined.is_by_operator then 'Operating providers'
        else 'Attending providers'
    end || ' with stays in ' || joined.family_name as peer_group,
    case when joined.is_by_facility then joined.facilities else joined.providers end as peers,
    -- The other exposure's name goes in last, so that nothing in it is read as a placeholder.
    replace(replace(replace(
        reasons.sentence,
        '<peers>', case when joined.is_by_facility then 'facilities' else 'providers' end
    ), '<excess>', coalesce(joined.excess_in_words, '')), '<other>', coalesce(joined.lead_name, '')) as evidence
from joined
inner join {{ ref('finding_reasons') }} as reasons on joined.reason = reasons.reason
