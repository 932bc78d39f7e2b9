{# The connector in use. Its folder in models/connectors/ has a model connector_<name>, which calls hand_over. #}
{% macro connector() %}
    {% set name = costvar.setting('connector') %}
    {{ return('demo' if name == 'files' and not costvar.setting('input_dir') else name) }}
{% endmacro %}


{# What a connector says of its input. The `tables` are files in `folder`, or files that the Python function `writer`
   puts in a folder that it is given, or tables in another database if `is_remote`, or else the relations themselves.
   `is_simulated` is SQL, and so is a `cost_basis` in brackets. If `is_standard`, the hospital's own lookup tables are
   read too, from input_dir or input_schema. #}
{% macro hand_over(cost_basis, tables, folder=none, writer=none, is_remote=false, has_calendar=true, is_simulated='false', is_standard=false) -%}
{%- set lookups = {} -%}
{%- for name in ['cost_ratios', 'exposure_groups', 'price_index'] if is_standard and costvar.setting('input_schema') -%}
    {%- do lookups.update({name: source('hospital', name)}) -%}
{%- endfor -%}
select
    {{ is_standard | lower }} as is_standard,
    {{ costvar.describe(lookups, are_users=true) }} as lookups,
    {{ cost_basis if cost_basis.startswith('(') else costvar.text_literal(cost_basis) }} as cost_basis,
    {{ is_remote | lower }} as is_remote,
    {{ has_calendar | lower }} as has_calendar,
    {{ is_simulated }} as is_simulated,
    {{ costvar.text_literal(folder or '') }} as folder,
    '{{ writer or "" }}' as writer,
    {{ costvar.describe({} if folder or writer or is_remote else tables) }} as relations
{%- endmacro %}


{# The hospital's tables but verdicts. dbt draws lineage before it reads _sources.yml, so it needs them named. #}
{% macro hospital_tables() %}
    {% set names = ['encounters', 'costs', 'cost_ratios', 'drgs', 'exposure_groups', 'price_index', 'panel'] %}
    {% set tables = {} %}
    {% for name in names + costvar.event_tables() | map('first') | list %}
        {% do tables.update({name: source('hospital', name)}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# A connector's models <connector>_<table>, which have the contract's column names. #}
{% macro own_tables(connector, names) %}
    {% set tables = {} %}
    {% for name in names.split() %}
        {% do tables.update({name: ref(connector ~ '_' ~ name)}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# As JSON, each of these relations that exists, with its columns' types. #}
{% macro describe(relations, are_users=false) -%}
    {%- set described = {} -%}
    {%- set own_names = costvar.setting('table_names') or {} if are_users or costvar.connector() == 'warehouse' else {} -%}
    {%- for table, usual in relations.items() if execute -%}
        {%- set path = (own_names.get(table, usual.identifier) | string).split('.', 1) -%}
        {%- set relation = usual.replace_path(schema=path[0] if path[1:] else usual.schema, identifier=path[-1]) -%}
        {%- set types = {} -%}
        {%- for column in adapter.get_columns_in_relation(relation) -%}
            {%- do types.update({column.name: column.dtype}) -%}
        {%- endfor -%}
        {%- if types -%}
            {%- do described.update({table: {
                'relation': relation | string,
                'label': relation.schema ~ '.' ~ relation.identifier,
                'types': types,
                'rows': run_query('select count(*) from ' ~ relation)[0][0] | int,
            }}) -%}
        {%- endif -%}
    {%- endfor -%}
    {{ costvar.text_literal(tojson(described)) }}
{%- endmacro %}


{# A source's tables, as its schema file declares them. A column named code_1..25 is 25 columns. #}
{% macro declared_tables(source_name) %}
    {% set tables = {} %}
    {% for table in (graph.sources.values() if execute else [])
        if (table.package_name, table.source_name) == ('costvar', source_name) %}
        {% set columns = [] %}
        {% for column in table.columns.values() %}
            {% set stem, _, last = column.name.partition('1..') %}
            {% for number in (range(1, last | int + 1) if last else ['']) %}
                {% do columns.append({'name': stem ~ number, 'data_type': column.data_type or 'label'}) %}
            {% endfor %}
        {% endfor %}
        {% do tables.update({table.name: {'name': table.name, 'columns': columns, 'config': {'meta': table.config.meta}}}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# What a Python model needs to find a source's tables: their columns, the vars, and a folder for parsed copies. #}
{% macro request_columns(source_name, scratch) -%}
    {%- set database = target.get('path') or ':memory:' -%}
    {%- set is_file = not database.startswith((':memory:', 'md:')) -%}
    {%- set home = (database if is_file else env_var('COSTVAR_DATABASE', 'costvar.duckdb')) ~ '.input/' -%}
    {%- for name in ('connector', 'input_dir', 'input_schema', 'column_names', 'time_zone') %}
    {{ costvar.setting_sql(name) }} as {{ name }},
    {%- endfor %}
    {#- table_names may rename the tables of a connector's own source too. Each request gets its part. #}
    {%- set own_tables, table_names = costvar.declared_tables(costvar.connector()), {} %}
    {%- for name, value in (costvar.setting('table_names') or {}).items() if (name in own_tables) == (source_name != 'hospital') %}
        {%- do table_names.update({name: value}) %}
    {%- endfor %}
    {{ costvar.text_literal(tojson(table_names, sort_keys=true)) }} as table_names,
    {{ costvar.text_literal(home ~ scratch) }} as scratch_dir,
    {{ costvar.text_literal(tojson(costvar.declared_tables(source_name).values() | list)) }} as declared
{%- endmacro %}
