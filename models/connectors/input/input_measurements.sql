{{ read_table('hospital', 'measurements', ref('input_profile')) }}
