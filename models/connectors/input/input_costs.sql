{{ read_table('hospital', 'costs', ref('input_profile')) }}
