{{ read_table('hospital', 'encounters', ref('input_profile')) }}
