{{ read_table('hospital', 'panel', ref('input_profile')) }}
