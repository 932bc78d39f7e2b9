{{ read_table('hospital', 'medications', ref('input_profile')) }}
