{# What only Jinja can see, as a one-row table for `publish`: this command's settings, and what it selected.
   A hook and not a model, so that no selection can leave it stale. #}
{% macro create_publication_plan() %}
    {% if execute %}
        {% set settings = {} %}
        {% for name in costvar.setting_rules() %}
            {% do settings.update({name: costvar.setting(name)}) %}
        {% endfor %}
        {% set plan = {'project_version': '0.2.0', 'settings': settings, 'marts': {}, 'kept': {}} %}
        {% do costvar.add_scope(plan, graph.nodes, selected_resources) %}
        {% if invocation_args_dict.get('empty') or invocation_args_dict.get('sample') %}
            {% do plan.update(scope='part') %}
        {% endif %}
        {% set table = this.replace_path(identifier='publish_plan') %}
        {% do run_query('drop table if exists ' ~ table) %}
        create table {{ table }} as
        select {{ costvar.text_literal(tojson(plan)) }} as plan
    {% endif %}
{% endmacro %}


{# Whether the selection is the `whole` project, just what follows the `verdicts`, or a `part`; the marts; and the
   tables that are `kept` from the last whole build when only the verdicts are built. #}
{% macro add_scope(plan, nodes, selected) %}
    {% set ours = nodes.values() | selectattr('package_name', 'eq', 'costvar')
        | selectattr('resource_type', 'in', ('model', 'seed', 'test')) | list %}
    {% set following = ['model.costvar.verdict_source'] %}
    {% for id in following %}
        {% for node in ours if id in node.depends_on.get('nodes', []) and node.unique_id not in following %}
            {% do following.append(node.unique_id) %}
        {% endfor %}
        {% for parent in nodes[id].depends_on.nodes if parent in nodes and nodes[id].resource_type == 'model' %}
            {% do plan['kept'].update({nodes[parent].name: nodes[parent].relation_name}) %}
        {% endfor %}
    {% endfor %}
    {% for id in nodes['model.costvar.publish'].depends_on.nodes %}
        {% do plan['marts'].update({nodes[id].name: nodes[id].relation_name}) %}
    {% endfor %}
    {% do plan.update(baselines=plan['marts'].pop('initiative_figures', none)) %}
    {% for id in following %}{% do plan['kept'].pop(nodes[id].name, none) %}{% endfor %}
    {% set built = ours | map(attribute='unique_id') | select('in', selected) | sort %}
    {% do plan.update(scope='whole' if built | length == ours | length else 'verdicts' if built == following | sort else 'part') %}
{% endmacro %}
