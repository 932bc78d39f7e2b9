select
    money(money_at_stake) as money,
    money(money_low) as low,
    money(money_high) as high,
    money(variable_money) as variable_money,
    money(accepted_money) as accepted_money,
    money(rejected_money) as rejected_money,
    money(saved_so_far) as saved,
    money(saved_low) as saved_low,
    money(saved_high) as saved_high,
    money(variable_saved) as variable_saved,
    money(estimated_saved) as estimated_saved,
    practices_with_savings,
    datediff('month', first_month, last_month) + 1 as months,
    strftime(last_month, '%B %Y') as last_month,
    case when stays > 10 then figures(total_cost) end as total_cost
from headline
