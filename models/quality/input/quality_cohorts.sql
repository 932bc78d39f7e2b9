-- Usable stays that cannot be placed with their patient, provider or DRG, or are too few for the coverage.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14
{% set coverage = setting('coverage') %}
{% set fewest = (3 / (1 - coverage)) | round | int if coverage > 0.5 else 0 %}

with stays as (select * from {{ ref('int_usable_stays') }}),

drgs as (select * from {{ ref('int_stay_drgs') }}),

primary_system as (select min(drg_system) as drg_system from drgs where is_primary_system),

found as (
    select
        'unusable_in_one_system', 'drgs', 'drg_code', count(*), sum(stays.direct_cost),
        'Stays are scored in another system, but not in ' || finals.drg_system || ': ' || finals.reason || '.',
        'Ask coding for one final, groupable DRG in each system.', null
    from {{ ref('int_final_drgs') }} as finals
    inner join stays on finals.stay_key = stays.encounter_id
    where finals.reason is not null
    group by finals.drg_system, finals.reason
    union all
    select
        'not_in_primary_system', 'drgs', 'drg_system', count(*), sum(stays.direct_cost),
        'Stays have no usable DRG in the primary system, ' || min(primary_system.drg_system)
        || '. They are scored in another, but are in no finding and no yearly money.',
        'Ask coding for their DRGs, or choose the system with the var primary_drg_system.', null
    from stays
    cross join primary_system
    left join drgs on stays.stay_id = drgs.stay_id and drgs.is_primary_system
    where drgs.stay_id is null
    {% for column in ['patient_id', 'provider_id', 'operating_provider_id'] %}
    union all
    select
        'placeholder_ids', 'encounters', '{{ column }}', count(*), sum(stays.direct_cost),
        'Stays have an id that stands for nobody, such as UNKNOWN or one that no single person could account for. '
        || 'It was read as blank.', 'Export the real id where it is known.', null
    from stays
    inner join {{ ref('stg_encounters') }} as encounters on stays.encounter_id = encounters.encounter_id
    where stays.{{ column }} is null and encounters.{{ column }} is not null
    {% endfor %}
    union all
    -- Each bound needs a stay beyond it among the four fifths that calibrate it. The default is never refused.
    select
        'coverage_unsupported', null, null, null, null,
        'The var coverage is {{ coverage }}, which takes at least ' || {{ in_words(fewest) }}
        || ' usable stays to calibrate, and the input has ' || {{ in_words('count(*)') }} || '.',
        'Lower it, or give more stays.', 9
    from stays having count(*) > 0 and count(*) < {{ fewest }}
)

{{ as_checks('found') }}
