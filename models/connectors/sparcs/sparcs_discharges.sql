-- One row per discharge. Rows have no ids, so each is named by its content, and identical rows are numbered.
{{ config(enabled=connector() == 'sparcs', materialized='table') }}
{% set columns = declared_tables('sparcs').get('discharges', {}).get('columns', []) | map(attribute='name') %}

with input as ({{ read_source('sparcs', 'discharges') }}),

hashed as (
    select
        input.*,
        substr(md5(concat_ws(
            '|',
            {% for name in columns %}
            coalesce({{ name }}, ''),
            {% endfor %}
            ''
        )), 1, 14) as content
    from input
)

select
    *,
    'S' || content || '-' || cast(row_number() over (partition by content order by total_costs) as string)
        as encounter_id
from hashed
