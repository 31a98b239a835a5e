kind: test
version: 2
brain: names.brain.yaml
cases:
  a_dollar_name_is_a_parameter_or_a_key:
    steps:
      - {for: 1.5, expect: {requests: []}}
      - {run: 0.1, expect: {requests: [{walk: {to: [4, 2, 0], speed: 1}}]}}
  so_it_is_in_a_rule:
    steps:
      - {write: {Self.HP: 0.2, Courage: 0.15}, run: 0.1, expect: {tactic: patrol}}
      - {write: {Courage: 0}, run: 0.1, expect: {tactic: flee}}
  a_tuned_parameter_and_a_point_take_other_values:
    params: {flee_at: 0.5, post: [1, 2, 3]}
    steps:
      - {within: 2, expect: {requests: [{walk: [1, 2, 3]}]}}
      - {write: {Self.HP: 0.4}, run: 0.1, expect: {tactic: flee}}
  a_declared_verb_wins_over_a_nodes_word:
    answers: {walk: success, random: success}
    steps:
      - {within: 2, expect: {requests: [{random: {seed: 3}}]}}
      - {run: 0.1, expect: {requests: [{set: {table: oak}}]}}
