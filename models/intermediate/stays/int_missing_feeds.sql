-- One row per stay and domain whose feed was missing then: the stay is unknown there, not unexposed. A feed is missing
-- from a month, a week or a facility if far fewer of its stays have any row than usual, beyond chance.
with covered as (
    select distinct
        stay_id,
        domain
    from {{ ref('int_stay_codes') }}
    where events > 0
),

stays as (
    select
        stays.*,
        provenance.has_calendar
    from {{ ref('int_usable_stays') }} as stays
    cross join {{ ref('stg_provenance') }} as provenance
),

-- A feed that starts or stops in mid-week shows in the admissions before its first stay, or after its last.
feeds as (
    select
        covered.domain,
        min(stays.admitted_at) as starts_at,
        max(stays.admitted_at) as ends_at
    from covered
    inner join stays on covered.stay_id = stays.stay_id
    group by covered.domain
    having count(*) >= 20
),

-- With only a few codes, a facility that has none may simply not use them.
wide_feeds as (
    select domain from {{ ref('int_codes') }}
    group by domain
    having count(*) >= 20
),

pairs as (
    select
        stays.stay_id,
        drgs.drg_family,
        feeds.domain,
        covered.stay_id is not null as is_covered,
        case when wide_feeds.domain is not null then stays.facility_id end as facility,
        {% for grain in ['month', 'week'] %}
        {% for name, time in [('admission', 'admitted_at'), ('discharge', 'discharged_at')] %}
        case when stays.has_calendar then date_trunc('{{ grain }}', stays.{{ time }}) end as {{ name }}_{{ grain }},
        {% endfor %}
        {% endfor %}
        case
            when not stays.has_calendar then null
            when stays.admitted_at < feeds.starts_at then 'before'
            when stays.admitted_at > feeds.ends_at then 'after'
            when stays.admitted_at is not null then 'during'
        end as era
    from stays
    cross join feeds
    left join {{ ref('int_stay_drgs') }} as drgs on stays.stay_id = drgs.stay_id and drgs.is_primary_system
    left join wide_feeds on feeds.domain = wide_feeds.domain
    left join covered on stays.stay_id = covered.stay_id and feeds.domain = covered.domain
),

{% set slices = {
    'admission_month': 0.4, 'discharge_month': 0.4, 'admission_week': 0.25, 'discharge_week': 0.25,
    'era': 0, 'facility': 0,
} %}
{% for slice, most in slices.items() %}
{{ slice }}_gaps as (
    select
        domain,
        {{ slice }}
    from (
        select
            *,
            sum(with_rows) over (partition by domain) * 1e0
            / nullif(sum(case when with_rows > 0 then stays end) over (partition by domain), 0) as usual_share
        from (
            select
                domain,
                {{ slice }},
                count(*) as stays,
                count(case when is_covered then 1 end) as with_rows
            from pairs
            where {{ slice }} is not null
            group by domain, {{ slice }}
        ) as counts
    ) as shares
    where
        with_rows <= {{ most }} * usual_share * stays
        and usual_share * stays - with_rows > 4 * sqrt(1 + stays * usual_share * (1 - usual_share))
){{ ',' if not loop.last }}
{% endfor %}

{% for slice in slices %}
{{ 'union' if not loop.first }}
select
    pairs.stay_id,
    pairs.drg_family,
    pairs.domain
from pairs
inner join {{ slice }}_gaps as gaps on pairs.domain = gaps.domain and pairs.{{ slice }} = gaps.{{ slice }}
{% endfor %}
