{{ read_table('hospital', 'diagnoses', ref('input_profile')) }}
