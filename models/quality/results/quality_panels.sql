-- Faults in the panel input, and panels that are too small or too large. An entity may be a patient, so none is named.
-- Each branch of the union is one check, written as a row.
-- noqa: disable=AL03,LT09,LT14,RF02
{{ config(materialized='table', post_hook='{{ costvar.stop_on_checks() }}') }}
{% set limits = panel_limits() %}

with panels as (
    select * from {{ ref('int_panels') }}
    where not is_hospitals_own
),

axes as (select * from {{ ref('int_panel_axes') }}),

periods as (select * from {{ ref('int_panel_periods') }}),

-- One bit for each entity finds repeats in a sixtieth of the memory that grouping by cell would take.
blocks as (
    select
        panel_number,
        series_number,
        count(*) - bit_count(bit_or(cast(1 as bigint) << (entity_number % 62))) as repeats
    from {{ ref('int_panel_cells') }}
    group by panel_number, series_number, floor(entity_number / 62)
),

repeats as (
    select
        blocks.panel_number,
        sum(blocks.repeats) as cells,
        min(variables.variable) as variable
    from blocks
    inner join panels on blocks.panel_number = panels.panel_number
    inner join {{ ref('int_panel_variables') }} as variables
        on
            blocks.panel_number = variables.panel_number
            and blocks.series_number % panels.variables = variables.variable_number
    where blocks.repeats > 0
    group by blocks.panel_number
),

shared_months as (
    select panel_number from periods
    group by panel_number, time
    having count(distinct day) > 1
),

kinds as (
    select
        panel_number,
        count(distinct kind) as kinds
    from periods
    group by panel_number
),

{#- In order of priority: the rows at fault, an example, the cause (with the example at the @) and the action. #}
{% set causes = [
    ('axes where label is null', 'axis', 'has no @ in some rows', 'Fill it in'),
    ('axes where unknown_role is not null', 'unknown_role',
        'has the unknown role "@"', 'The column role must be feature or outcome'),
    ("axes where axis = 'variable' and details > 1", 'label',
        'gives the variable "@" more than one role', 'Copy it under another name'),
    ("axes where axis = 'entity_id' and details > 1", 'axis',
        'puts an entity in more than one group', 'Keep one group_id for each'),
    ('periods where time is null', 'period',
        'has the unreadable period "@"', 'Write 2019, 2019Q1, 2019-03, a date or a whole number'),
    ('kinds where kinds > 1', "'period'", 'mixes years, quarters or months in the column @', 'Use one kind'),
    ('shared_months', "'period'", 'has two dates in one month in the column @', 'Use years, quarters or months'),
    ('repeats', "concat(" ~ in_words('cells') ~ ", ', as in the variable ', variable)",
        'has duplicate cells (@)', 'Keep one row for each entity_id, period and variable'),
    ('panels where periods < ' ~ limits.periods, 'cast(periods as string)',
        'has fewer than three periods with values (@)', 'A lagged change needs at least three'),
    ('panels where features in (0, variables)', "case when features = 0 then 'feature' else 'outcome' end",
        'has no values with the role @', 'Add some'),
] %}
causes as (
    {% for rows, example, cause, action in causes %}
    {{ 'union all' if not loop.first }}
    select
        panel_number,
        {{ loop.index }} as priority,
        replace('{{ cause }}', '@', min({{ example }})) as cause,
        '{{ action }}.' as action
    from {{ rows }}
    group by panel_number
    {% endfor %}
),

own as (
    {% for entities, column in [('providers', 'provider_id'), ('facilities', 'facility_id')] %}
    select 'hospital {{ entities }}' as panel_id, '{{ column }}' as column_name, count(*) as stays
    from {{ ref('int_usable_stays') }}
    {{ 'union all' if loop.first }}
    {% endfor %}
),

found as (
    select
        'panel_faulty', 'panel', null, null, null,
        concat('In the input table panel, "', panel_id, '" ', cause, '.'), action, priority
    from causes inner join panels using (panel_number)
    union all
    select
        'too_small_for_a_panel', 'encounters', column_name, stays, null,
        concat(
            'The panel of ', panel_id, ' needs {{ limits.entities }} that differ in their use of orders, each with ',
            '{{ limits.cell_stays }} or more dated stays in at least {{ limits.periods }} periods.'
        ),
        concat('No lagged associations were sought among ', panel_id, '.'), null
    from own
    where panel_id not in (select built.panel_id from {{ ref('int_panels') }} as built where built.is_searched)
    union all
    select
        'too_small_for_a_panel', 'panel', 'entity_id', cells, null,
        concat('The panel "', panel_id, '" has ', entities, ' entities, and a search needs {{ limits.entities }}.'),
        'No lagged associations were sought in it.', null
    from panels where entities < {{ limits.entities }}
    union all
    select
        'panel_sampled', 'panel', 'entity_id', cells, null,
        concat(
            'The panel "', panel_id, '" spans more than ', {{ in_words(limits.cells) }}, ' cells, so only ',
            {{ in_words('entities_searched') }}, ' of its ', {{ in_words('entities') }}, ' entities were used.'
        ),
        'To use them all, give fewer variables or split the panel by panel_id.', null
    from {{ ref('int_panels') }} where entities_searched < entities
)

{{ as_checks('found') }}
