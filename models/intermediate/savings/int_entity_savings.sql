-- One row per practice and entity that it is attributed to: what matching the peer rate would save.
with gaps as (
    select
        use_gaps.*,
        judgements.excess,
        judgements.excess_error,
        judgements.cautious_excess,
        -- A practice that saves money is under-used by those below the peer rate.
        sign(judgements.excess) * use_gaps.shrunk_gap as costly_gap,
        use_gaps.gap_error / 1.737 as softness
    from {{ ref('int_use_gaps') }} as use_gaps
    inner join {{ ref('int_followed_findings') }} as followed
        on use_gaps.finding_id = followed.finding_id and use_gaps.level = followed.attributed_level
    inner join {{ ref('exposure_judgements') }} as judgements
        on followed.drg_family = judgements.drg_family and followed.code_id = judgements.code_id
    -- Cheaper care with worse outcomes is never a saving.
    where followed.is_practice and not judgements.cheaper_is_worse
),

moved as (
    select
        *,
        -- The expected part of an uncertain gap that lies above zero, in its logistic form.
        stays * (
            greatest(costly_gap, 0) + coalesce(softness * ln(1 + exp(-abs(costly_gap) / nullif(softness, 0))), 0)
        ) as movable_stays
    from gaps
)

select
    finding_id,
    level,
    entity_id,
    movable_stays,
    movable_stays * abs(cautious_excess) as money,
    movable_stays * (abs(excess) - abs(cautious_excess)) as selection_discount,
    movable_stays * excess_error as error_from_cost,
    -- What is above the peer rate is half of all that differs from it.
    stays * sqrt(chance_variance) / 2 * abs(excess) as error_from_rate
from moved
