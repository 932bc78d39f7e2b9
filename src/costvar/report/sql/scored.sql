-- One row of exact counts, for the command's summary and never for a page.
select
    coalesce(sum(stays) filter (reason = 'scored'), 0)::bigint as scored,
    coalesce(sum(stays) filter (is_wanted(reason)), 0)::bigint as wanted,
    coalesce(sum(stays) filter (not is_wanted(reason)), 0)::bigint as others
from reconciliation
