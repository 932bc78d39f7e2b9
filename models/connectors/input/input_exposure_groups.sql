{{ read_table('hospital', 'exposure_groups', ref('input_profile')) }}
