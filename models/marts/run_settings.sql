-- One row: everything needed to repeat this run.
with settings as (select * from {{ ref('settings') }}),

versions as (select * from {{ ref('versions') }}),

chosen as (
    select min(drg_system) as drg_system from {{ ref('int_drgs') }}
    where is_primary_system
),

run_settings as (
    select
        {%- for name in setting_rules() if name != 'primary_drg_system' %}
        settings.{{ name }},
        {%- endfor %}
        chosen.drg_system as primary_drg_system,
        versions.format_version,
        versions.costvar_version,
        versions.versions
    from settings
    cross join versions
    cross join chosen
)

{{ labelled('run_settings') }}
