-- One row per distinct 2x2 table. Most comparisons share theirs with others, so each is tested once.
select
    outliers_exposed,
    outliers_unexposed,
    others_exposed,
    others_unexposed,
    count(*) as comparisons,
    (outliers_exposed + others_exposed) % 16 as batch
from {{ ref('int_contingency_counts') }}
group by outliers_exposed, outliers_unexposed, others_exposed, others_unexposed
