kind: test
version: 2
brain: nodes.brain.yaml
doc: The ranges for chance are four standard deviations wide on each side.
cases:
  while_succeeds_with_its_child:
    steps:
      - {write: {A: 0.5}, for: 0.5, expect: {only_requests: a}}
      - {answer: {a: success}, run: 0.1, expect: {only_requests: b}}
  while_fails_with_its_child:
    steps:
      - {write: {A: 1}, run: 0.1}
      - {answer: {a: failure}, run: 0.1, expect: {only_requests: c}}
  while_cancels_and_fails_on_the_step_that_its_rule_falls_whatever_the_cadence:
    steps:
      - {write: {A: 1}, run: 0.5}
      - {write: {A: 0.49}, run: 0.1, expect: {changes: [cancel a, request c]}}
  while_does_not_start_its_child_if_its_rule_does_not_hold:
    steps:
      - {run: 0.1, expect: {changes: [enter guarded, request c]}}
  a_while_that_has_ended_watches_no_more:
    steps:
      - {write: {A: 1}, run: 0.1}
      - {answer: {a: success}, run: 0.1}
      - {write: {A: 0}, for: 0.5, expect: {only_requests: b}}
  random_picks_in_proportion_to_the_weights:
    agents: {coin: {count: 800}}
    steps:
      - {write: {Do: weighted}, run: 0.3, expect: {count: {weighted.heads: {near: 600, by: 49}}}}
  without_weights_the_chances_are_equal:
    agents: {coin: {count: 800}}
    steps:
      - {write: {Do: even}, run: 0.3, expect: {count: {even.heads: {near: 400, by: 57}}}}
  each_round_draws_again:
    steps:
      - {write: {Do: tally}, run: 80, expect: {keys: {Heads: {near: 400, by: 57}}}}
  a_weight_of_0_is_never_picked_and_the_pick_is_kept:
    agents: {coin: {count: 50}}
    steps:
      - {write: {Do: keyed, B: 0.001}, run: 0.1, expect: {only_requests: b}}
      - {write: {A: 1, B: 0}, for: 0.5, expect: {only_requests: b}}
  random_fails_with_its_child_and_tries_no_other:
    steps:
      - {write: {Do: keyed, A: 1}, run: 0.1}
      - {write: {B: 1}}
      - {answer: {a: failure}, run: 0.1, expect: {only_requests: c}}
  random_fails_if_all_weights_are_0:
    steps:
      - {write: {Do: keyed}, run: 0.1, expect: {only_requests: c}}
  a_wait_between_two_times_is_uniform:
    agents: {sleeper: {count: 800}}
    steps:
      - {write: {Do: pause}, run: 0}
      - {for: 1, expect: {count: {pause.over: 0}}}
      - {run: 0.6, expect: {count: {pause.over: {near: 200, by: 49}}}}
      - {run: 1, expect: {count: {pause.over: {near: 600, by: 49}}}}
      - {run: 0.5, expect: {count: {pause.over: 800}}}
  agents_with_one_seed_draw_alike_whoever_else_draws:
    agents: {twin: {count: 40, seed: 5}, other: {count: 7}}
    steps:
      - {write: {Do: pause}}
      - {who: twin, for: 3.5, never: {count: {pause.over: {min: 1, max: 39}}}}
      - {who: twin, expect: {active: pause.over}}
