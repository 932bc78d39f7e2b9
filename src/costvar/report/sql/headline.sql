select
    figures(money_at_stake) as money,
    figures(money_low) as low,
    figures(money_high) as high,
    figures(variable_money) as variable_money,
    figures(accepted_money) as accepted_money,
    figures(rejected_money) as rejected_money,
    practices_with_savings,
    datediff('month', first_month, last_month) + 1 as months,
    year(last_month) as last_year,
    case when stays > 10 then figures(total_cost) end as total_cost
from headline
