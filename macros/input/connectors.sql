{# The connector in use. Its folder in models/connectors/ has a model connector_<name>, which calls hand_over. #}
{% macro connector() %}
    {% set name = costvar.setting('connector') %}
    {{ return('demo' if name == 'files' and not costvar.setting('input_dir') else name) }}
{% endmacro %}


{# What a connector says of its input. The `tables` are files in `folder`, or files that the Python function `writer`
   puts in a folder that it is given, or else the relations themselves. `is_simulated` is SQL. #}
{% macro hand_over(cost_basis, tables, folder=none, writer=none, has_calendar=true, is_simulated='false') -%}
select
    '{{ cost_basis }}' as cost_basis,
    {{ has_calendar | lower }} as has_calendar,
    {{ is_simulated }} as is_simulated,
    {{ costvar.text_literal(folder or '') }} as folder,
    '{{ writer or "" }}' as writer,
    {{ costvar.describe({} if folder or writer else tables) }} as relations
{%- endmacro %}


{# The hospital's tables but verdicts. dbt draws lineage before it reads _sources.yml, so it needs them named. #}
{% macro hospital_tables() %}
    {% set names = ['encounters', 'costs', 'drgs', 'exposure_groups', 'price_index', 'panel'] %}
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
{% macro describe(relations) -%}
    {%- set described = {} -%}
    {%- set own_names = costvar.setting('table_names') or {} if costvar.connector() == 'warehouse' else {} -%}
    {%- for table, usual in relations.items() if execute -%}
        {%- set relation = usual.replace_path(identifier=own_names.get(table, usual.identifier) | string) -%}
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


{# A source's tables, as its schema file declares them. #}
{% macro declared_tables(source_name) %}
    {% set tables = {} %}
    {% for table in (graph.sources.values() if execute else [])
        if (table.package_name, table.source_name) == ('costvar', source_name) %}
        {% set columns = [] %}
        {% for column in table.columns.values() %}
            {% do columns.append({'name': column.name, 'data_type': column.data_type or 'label'}) %}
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
    {%- for name in ('connector', 'input_dir', 'input_schema', 'table_names', 'column_names', 'time_zone') %}
    {{ costvar.setting_sql(name) }} as {{ name }},
    {%- endfor %}
    {{ costvar.text_literal(home ~ scratch) }} as scratch_dir,
    {{ costvar.text_literal(tojson(costvar.declared_tables(source_name).values() | list)) }} as declared
{%- endmacro %}
