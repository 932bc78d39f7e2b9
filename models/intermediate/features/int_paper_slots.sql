-- One row per stay and large DRG: its split, and the DRG's features in numbered slots. int_drg_features names them.
-- The linter's DuckDB grammar has no standard PIVOT.
-- sqlfluff:dialect:sparksql
{{ config(enabled=setting('method') == 'paper') }}

with shuffled as (
    select
        *,
        -- A patient's stays tie, so they land in one split.
        (rank() over (
            partition by cohort_id
            order by {{ hash_number("cast(patient_hash as string) || ':" ~ setting('seed') ~ "'") }}
        ) - 1) * 100 as percent_before,
        count(*) over (partition by cohort_id) as stays
    from {{ ref('int_stay_targets') }}
    where is_large
),

slotted as (
    select
        shuffled.stay_id,
        shuffled.cohort_id,
        slots.slot,
        candidates.value
    from shuffled
    inner join {{ ref('int_feature_values') }} as candidates on shuffled.stay_id = candidates.stay_id
    inner join {{ ref('int_drg_features') }} as slots
        on shuffled.cohort_id = slots.cohort_id and candidates.feature_id = slots.feature_id
),

{% set slots = range(1, setting('top_features') + 1) %}

pivoted as (
    select * from slotted
        pivot (
            max(value) for slot in (
                {%- for slot in slots %}
                {{ slot }} as slot_{{ slot }}{{ ',' if not loop.last }}
                {%- endfor %}
            )
        )
)

select
    {%- for slot in slots %}
    pivoted.slot_{{ slot }},
    {%- endfor %}
    shuffled.stay_id,
    shuffled.cohort_id,
    shuffled.cost,
    shuffled.chunk = 0 as is_explained,
    case
        when shuffled.percent_before < 65 * shuffled.stays then 'train'
        when shuffled.percent_before < 75 * shuffled.stays then 'calibration'
        else 'test'
    end as split
from shuffled
left join pivoted on shuffled.stay_id = pivoted.stay_id and shuffled.cohort_id = pivoted.cohort_id
