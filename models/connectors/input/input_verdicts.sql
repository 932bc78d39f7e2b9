{{ read_table('hospital', 'verdicts', ref('verdict_profile')) }}
