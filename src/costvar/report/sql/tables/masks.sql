-- The page is emailed, so every figure reaches it through these.
create macro is_few(n) as coalesce(n between 1 and 10, false);

-- Counts are rounded so that no difference of two gives a hidden one. 20 stands for 11 to 24.
create macro about(n) as case when n = 0 then 0 when n > 10 then cast(greatest(round(n, -1), 20) as bigint) end;

create macro figures(x, digits := 3) as
case
    when x = 0 then 0
    when isfinite(cast(x as double))
        then round(cast(x as double), cast(digits - 1 - floor(log10(abs(cast(x as double)))) as int))
end;

create macro money(x, digits := 3) as figures(round(x), digits := digits);

create macro to_step(x, step) as round(round(x / step) * step, 4);

-- A sum that no row order can change.
create macro total(x) as cast(sum(cast(x as decimal(28, 6))) as double);

-- Visits, other periods and the further encounters of a stay were never stays to score.
create macro is_wanted(reason) as reason not in ('outpatient_or_observation', 'outside_period', 'merged_into_stay');

-- A band of significance, from 0 (p of 0.05 or more) to 4. BANDS in wording.py names them.
create macro band(log10_p) as case
    when log10_p < -12 then 4
    when log10_p < -6 then 3
    when log10_p < -3 then 2
    when log10_p < log10(0.05) then 1
    when log10_p is not null then 0
end;

create macro band_of(p) as band(log10(p + 1e-300));

-- A year, a quarter or a month is no date of care. Of a day, only the month is kept.
create macro coarse(period) as case
    when regexp_full_match(period, '(?i)(FY ?)?\d{1,4}([ -]?Q[1-4])?|Q[1-4][ -]?\d{4}')
        then regexp_replace(period, '(\d)Q', '\1 Q')
    else strftime(try_cast(left(period, 7) || '-01' as date), '%b %Y')
end;

-- Calendar periods of `span` months, numbered from the year 0.
create macro period_of(month, span) as (12 * year(month) + month(month) - 1) // span;
