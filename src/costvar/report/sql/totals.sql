-- How many findings there are, so that the page can say what it left out. None of these counts patients.
select
    (select count(*) from practices) as practices,
    (
        select count(*) from hypotheses
        where not is_duplicate
    ) as hypotheses,
    (select count(*) from lagged_associations) as lagged,
    (
        select count(*) from lagged_associations
        where confirmed
    ) as confirmed,
    (
        select count(*) from numbered_drgs
        where test_stays > 10 and not is_drawn
    ) as undrawn_drgs,
    (select min(scale) from feature_importance) as shap_scale
