{{ read_table('hospital', 'price_index', ref('input_profile')) }}
