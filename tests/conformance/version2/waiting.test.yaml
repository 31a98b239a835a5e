kind: test
version: 2
brain: waiting.brain.yaml
cases:
  a_waiting_state_holds_the_levels_around_it_until_its_tree_ends:
    steps:
      - &move {write: {Threat.LOS: 1}, run: 0.1}
      - &dodge {send: shot_at, run: 0.1, expect: {requests: roll}}
      - {write: {Threat.LOS: 0}, for: 1, expect: {active: move.dodge, only_requests: roll}}
      - {answer: {roll: success}, within: 0.2, expect: {tactic: stand}}
  a_tree_that_fails_ends_the_wait_too:
    steps:
      - *move
      - *dodge
      - {write: {Threat.LOS: 0}}
      - {answer: {roll: failure}, within: 0.2, expect: {tactic: stand}}
  a_sibling_that_does_not_wait_holds_nothing:
    steps:
      - *move
      - {write: {Threat.LOS: 0}, run: 0.1, expect: {tactic: stand}}
  it_holds_against_an_outer_edge_without_an_event:
    steps:
      - *move
      - *dodge
      - {write: {Bored: 1}, for: 1, expect: {active: move.dodge}}
      - {answer: {roll: success}, within: 0.2, expect: {tactic: stunned}}
  it_holds_against_a_pick_that_was_waiting_for_the_reaction_time:
    agents: {ann: {difficulty: slow}}
    steps:
      - *move
      - {write: {Threat.LOS: 0}, run: 0.2}
      - *dodge
      - {for: 2, expect: {active: move.dodge}}
      - {answer: {roll: success}, within: 0.8, expect: {tactic: stand}}
  an_urgent_rule_ends_it:
    steps:
      - *move
      - *dodge
      - {write: {Panic: 1}, run: 0.1, expect: {tactic: panic, requests: []}}
  even_after_a_reaction_time:
    agents: {ann: {difficulty: slow}}
    steps:
      - *move
      - *dodge
      - {write: {Panic: 1}, run: 0.6, expect: {tactic: panic}}
  an_event_edge_ends_it:
    steps:
      - *move
      - *dodge
      - {send: flash, run: 0.1, expect: {tactic: stunned, requests: []}}
  barring_a_state_around_it_ends_it:
    steps:
      - *move
      - *dodge
      - {write: {Open: 0}, run: 0.1, expect: {tactic: stand, requests: []}}
