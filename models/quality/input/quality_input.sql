-- One row per thing found in the input. It names no patient. Nothing is fitted if any row stops the build.
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}

{% for subject in ['columns', 'ids', 'costs', 'charges', 'repeats', 'stays', 'cohorts', 'events', 'limits'] %}
select * from {{ ref('quality_' ~ subject) }}
{{ 'union all' if not loop.last }}
{% endfor %}
{{ connector_checks() }}
