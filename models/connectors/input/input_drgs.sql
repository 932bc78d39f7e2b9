{{ read_table('hospital', 'drgs', ref('input_profile')) }}
