{{ read_table('hospital', 'order_sets', ref('input_profile')) }}
