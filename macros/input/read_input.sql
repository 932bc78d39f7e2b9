{# A source's table with its declared columns and types, however it was stored. An absent table is empty, and an
   absent column null. Ids and labels come as spelled: they are cleaned on their distinct values, which is quicker.
   A number or a time comes with <name>_unreadable; a time also with <name>_is_day and <name>_offset. #}
{% macro read_table(source_name, table, catalog) -%}
    -- depends_on: {{ catalog }}
    {%- set declared = costvar.declared_tables(source_name).get(table, {'columns': [], 'config': {'meta': {}}}) %}
    {%- set entries = costvar.catalog_rows(catalog, "table_name = '" ~ table ~ "'") %}
    {%- for part in entries | selectattr('relation') | list + entries | selectattr('spark_path') | list or [none] %}
        {%- set found, parsed, checked = {}, [], [] %}
        {%- for entry in entries if entry.part == part.part %}
            {%- do found.update({entry.column_name: entry}) %}
        {%- endfor %}
        {#- A result such as 120/80 is two rows, each with a code of its own. #}
        {%- set paired = found.values() | selectattr('pairs') | list %}
        {%- set is_pair = costvar.half_of('source.' ~ costvar.quoted_name(paired[0].source_column), 1) ~ " <> ''" if paired %}
        {%- for column in declared.columns %}
            {%- set suffix = ' || case when ' ~ is_pair ~ " then halves.suffix else '' end" if paired and column.name in ('code', 'description') %}
            {%- do costvar.read_column(column.name, column.data_type, found.get(column.name), parsed, checked, suffix or '') %}
        {%- endfor %}
        {%- if declared.config.meta.get('takes_facts') %}
            {%- do costvar.read_facts(entries, found, parsed, checked) %}
        {%- endif %}
    {{ 'union all' if not loop.first }}
    select
        {{ checked | join(',\n        ') }},
        remarks,
        file_number
    from (
        select
            {{ parsed | join(',\n            ') }},
            cast({{ 'remarks' if 'remarks' in found else 'null' }} as string) as remarks,
            {%- set is_many = table == 'costs' and part and (part.files or 1) > 1 %}
            {{ 'file_number' if 'file_number' in found else -loop.index ~ (' - 1000 * ' ~ costvar.file_index() if is_many else '') }} as file_number
        {{ 'from ' ~ costvar.part_source(part) ~ ' as source' if part else 'limit 0' }}
        {%- if paired %}
        cross join (values (1, ' (upper)'), (2, ' (lower)')) as halves (half, suffix)
        where halves.half = 1 or {{ is_pair }}
        {%- endif %}
    ) as parsed
    {%- endfor %}
{% endmacro %}


{# A table of a connector's own source, as text. #}
{% macro read_source(connector, table) -%}
    -- depends_on: {{ source(connector, table) }}
    {{ costvar.read_table(connector, table, ref(connector ~ '_columns')) }}
{%- endmacro %}


{# The x_* columns as one list, `facts`, so that the table's columns are fixed and a user's name is only ever text. #}
{% macro read_facts(entries, found, parsed, checked) %}
    {% set facts = [] %}
    {% for entry in entries | selectattr('kind', 'eq', 'fact') | unique(attribute='column_name') | sort(attribute='column_name') %}
        {% set name, own = 'fact_' ~ loop.index, [] %}
        {% set is_number = entry.stored_as not in ('date', 'timestamp', 'instant') and entry.is_parsed %}
        {% do costvar.read_column(name, 'number' if is_number else 'text', found.get(entry.column_name), parsed, own) %}
        {% set value = own[0].removesuffix(' as ' ~ name) %}
        {% do facts.append((costvar.text_literal(entry.column_name), value if is_number else 'null', 'null' if is_number else value)) %}
    {% endfor %}
    {% do checked.append(costvar.fact_list(facts or [('null', 'null', 'null')]) ~ ' as facts') %}
{% endmacro %}


{# A catalog's rows for the columns that were found. There are none before it is built, so `dbt compile` works. #}
{% macro catalog_rows(catalog, condition='true') %}
    {% set rows = [] %}
    {% if execute and load_relation(catalog) %}
        {% for row in run_query('select * from ' ~ catalog ~ ' where part > 0 and ' ~ condition ~ ' order by entry') %}
            {% do rows.append(row.dict()) %}
        {% endfor %}
    {% endif %}
    {{ return(rows) }}
{% endmacro %}


{% macro part_source(part) %}{{ part.relation or costvar.parquet_files(part) }}{% endmacro %}
