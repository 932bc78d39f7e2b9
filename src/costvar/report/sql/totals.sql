-- How many findings there are, so that the page can say what it left out. None of these counts patients.
select
    (select count(*) from practices) as practices,
    (select count(*) from lagged_associations) as lagged,
    (select count(*) filter (confirmed) from lagged_associations) as confirmed,
    (select count(*) filter (test_stays > 10 and not is_drawn) from numbered_drgs) as undrawn_drgs,
    (select count(distinct lower(exposure_name)) filter (domain <> 'diagnosis') from opportunities) as items,
    (
        select count(*) filter (cost_outlier <> 'none') + count(*) filter (days_outlier <> 'none') from variation
        where not is_all_families
    ) as differences,
    (
        select list(level order by level) from entities
        where stays <= 10
    ) as small_entities,
    (select min(scale) from feature_importance) as shap_scale
