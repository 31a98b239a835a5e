kind: test
version: 2
brain: arithmetic.brain.yaml
cases:
  products_bind_tighter_than_sums_and_both_go_left_to_right:
    steps:
      - {write: {X: 12, Y: 3}, run: 0.1, expect: {keys: {Sum: 17, Bracketed: 30, Leftward: 8, Ratio: 2, Negated: -24}}}
  abs_clamp_min_and_max_are_the_plain_ones:
    steps:
      - {write: {X: -5, Y: 4}, run: 0.1, expect: {keys: {Gap: 9, Held: -1, Least: -5, Most: 4}}}
      - {write: {X: 9}, run: 0.1, expect: {keys: {Gap: 5, Held: 4, Least: 3, Most: 9}}}
  any_two_expressions_compare:
    steps:
      - {write: {X: 1, Y: 1}, run: 0.1, expect: {keys: {Same: true, Other: false, Larger: false}}}
      - {write: {X: 1.25}, run: 0.1, expect: {keys: {Same: false, Other: true, Larger: true}}}
  not_is_looser_than_a_product_and_a_comparison:
    steps:
      - {write: {A: 0.5, B: 0.4, X: 2, Y: 1}, run: 0.1, expect: {keys: {NotProduct: 0.8, NotLess: true}}}
  a_term_binds_tightest_then_and_then_or_then_with:
    steps:
      - {write: {A: 0.8, B: 0.9}, run: 0.1, expect: {keys: {TermFirst: 0.5, AndFirst: 0.8, WithLast: 0.45}}}
  dividing_by_0_gives_0:
    steps:
      - {write: {X: 5, Y: 0}, run: 0.1, expect: {keys: {Ratio: 0}}}
      - {write: {X: 0}, run: 0.1, expect: {keys: {Ratio: 0}}}
  what_would_overflow_is_never_nan:
    steps:
      - {write: {X: 1e200, Y: 1e200}, run: 0.1, expect: {keys: {Huge: 7}}}
  a_degree_is_clamped:
    steps:
      - {write: {X: 7}, run: 0.1, expect: {tactic: eager, scores: {eager: 1, idle: 0.2}, keys: {Clamped: 0}}}
      - {write: {X: -7}, run: 0.1, expect: {tactic: idle, scores: {eager: 0}, keys: {Clamped: 1}}}
  a_parameter_takes_the_value_that_the_brain_is_loaded_with:
    params: {scale: 10}
    steps:
      - {write: {X: 3}, run: 0.1, expect: {keys: {Negated: -30}}}
