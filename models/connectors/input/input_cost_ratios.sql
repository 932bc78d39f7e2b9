{{ read_table('hospital', 'cost_ratios', ref('input_profile')) }}
