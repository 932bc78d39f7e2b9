-- One row per sampled stay and tested exposure that it had.
select
    stays.drg_family,
    stay_codes.stay_id,
    stay_codes.code_id,
    stay_codes.first_hours
from {{ ref('int_stay_codes') }} as stay_codes
inner join {{ ref('int_sampled_stays') }} as stays on stay_codes.stay_id = stays.stay_id
inner join {{ ref('int_family_exposures') }} as exposures
    on stays.drg_family = exposures.drg_family and stay_codes.code_id = exposures.code_id
where stay_codes.is_exposure and exposures.untested_reason is null
