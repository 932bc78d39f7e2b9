-- One row: where the chosen connector has the input tables, what its costs are, and the columns to look for.
{{ config(materialized='table') }}

select
    *,
    {{ request_columns('hospital', 'tables') }}
-- render() keeps this row under --empty.
from {{ ref('connector_' ~ connector()).render() }}
