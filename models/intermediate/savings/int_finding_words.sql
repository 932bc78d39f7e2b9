-- One row per finding, in words: its evidence, its comparator and its peers.
{{ config(materialized='view') }}

with joined as (
    select
        findings.*,
        families.drg_system,
        families.family_name,
        families.providers,
        families.facilities,
        judged.instead_item_id,
        instead.name as instead_name,
        case
            when judged.attributed_to in ('facility', 'ordering provider') then judged.attributed_to
            when judged.attributed_to is null and families.providers < 2 then 'facility'
            when families.is_by_operator then 'operating provider'
            else 'attending provider'
        end as attributed_to,
        case
            when abs(judged.excess) < judged.usual_cost / 100 then 'under 1%'
            else 'about ' || {{ in_words('100 * abs(judged.excess) / nullif(judged.usual_cost, 0)') }} || '%'
        end || case when judged.excess > 0 then ' more' else ' less' end as excess_in_words,
        concat_ws(
            ', ',
            case when families.providers > 1 then 'provider' end,
            case when families.facilities > 1 then 'facility' end,
            case
                when families.has_principal_diagnoses and findings.role != 'principal_diagnosis'
                    then 'principal diagnosis'
            end,
            case
                when families.is_surgical and findings.role not in ('principal_diagnosis', 'principal_procedure')
                    then 'principal procedure'
            end,
            'DRG family'
        ) as likeness
    from {{ ref('int_findings') }} as findings
    inner join {{ ref('int_drg_families') }} as families on findings.drg_family = families.drg_family
    left join {{ ref('item_findings') }} as judged on {{ is_judgement_of('findings', 'judged') }}
    left join {{ ref('int_items') }} as instead on judged.instead_item_id = instead.code_id
)

select
    *,
    case
        when is_price then 'The same item, in the same month, at all the facilities that buy it'
        else case
            when instead_item_id = 0 then 'Stays with no principal procedure'
            when instead_name is not null then 'Stays with ' || instead_name || ' instead'
            when lever = 'quantity' then 'Stays with less of it, by its average amount over all DRG families'
            when role = 'principal_diagnosis' then 'Stays with another principal diagnosis'
            when role = 'principal_procedure' then 'Stays with another principal procedure'
            else 'Stays without ' || exposure_name
        end || ' (same ' || likeness || ')'
    end as comparator,
    case
        when attributed_to = 'facility' then 'Facilities'
        else upper(left(attributed_to, 1)) || substr(attributed_to, 2) || 's'
    end || ' with stays in ' || family_name as peer_group,
    case when attributed_to = 'facility' then facilities else providers end as peers,
    -- The other exposure's name goes in last, so that nothing in it is read as a placeholder.
    {% set fills = {
        'what': "case lever when 'quantity' then 'The amount' when 'product' then 'The product' else 'Use' end",
        'it': "case lever when 'quantity' then 'one more average amount' when 'product' then 'the dearest'"
            ~ " else 'it' end",
        'peers': "case when attributed_to = 'facility' then 'facilities' else 'providers' end",
        'excess': "coalesce(excess_in_words, '')",
        'other': 'lead_name',
    } %}
    {% set text = namespace(sql='sentence') %}
    {% for name, fill in fills.items() %}
    {% set text.sql = "replace(%s, '<%s>', %s)" % (text.sql, name, fill) %}
    {% endfor %}
    {{ text.sql }} as evidence
from joined
