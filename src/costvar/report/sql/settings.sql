-- Named one by one, so that a new var holding a path or a date cannot reach the page.
select
    connector,
    method,
    coverage,
    window_hours,
    top_features,
    min_drg_stays,
    primary_drg_system,
    year(period_start) as first_year,
    year(period_end) as last_year,
    max_excluded_share,
    ledger_total is not null as has_ledger_total,
    panel_method,
    max_lag,
    provider_names,
    seed,
    costvar_version,
    format_version,
    versions,
    is_simulated,
    cost_basis
from run_settings
