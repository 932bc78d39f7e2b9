{{ read_table('hospital', 'procedures', ref('input_profile')) }}
