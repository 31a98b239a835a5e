kind: test
version: 2
brain: selection.brain.yaml
cases:
  nothing_is_active_before_the_first_step:
    steps:
      - {expect: {tactic: null}}
      - {run: 0, expect: {tactic: idle}}
  the_best_state_is_picked_and_its_score_is_its_desire:
    steps:
      - {write: {A: 0.4, B: 0.7}, run: 0.1, expect: {tactic: b, scores: {a: 0.4, b: 0.7}}}
  the_first_in_the_file_wins_a_tie:
    steps:
      - {write: {A: 0.5, B: 0.5}, run: 0.1, expect: {tactic: a}}
  with_nothing_eligible_the_initial_state_is_taken:
    steps:
      - {write: {A: 0.5}, run: 0.1, expect: {tactic: a}}
      - {write: {A: 0}, run: 0.1, expect: {tactic: idle}}
  a_rival_must_lead_by_more_than_the_margin:
    steps:
      - {write: {A: 0.5}, run: 0.1}
      - {write: {B: 0.6}, for: 1, expect: {tactic: a}}
      - {write: {B: 0.61}, run: 0.1, expect: {changes: [exit a, enter b]}}
  a_gate_bars_a_state_below_a_half:
    steps:
      - {write: {A: 0.2, B: 1, Open: 0.49}, for: 0.5, expect: {tactic: a}}
      - {write: {Open: 0.5}, run: 0.1, expect: {tactic: b}}
      - {write: {Open: 0}, run: 0.1, expect: {tactic: a}}
  a_dwell_holds_even_a_state_that_is_no_longer_eligible:
    steps:
      - {write: {C: 0.5}, run: 0.1}
      - {write: {C: 0, A: 0.4}, for: 0.9, expect: {tactic: dwells}}
      - {run: 0.1, expect: {tactic: a}}
  a_lead_above_interrupt_cuts_a_dwell:
    steps:
      - {write: {C: 0.3}, run: 0.1}
      - {write: {A: 0.8}, run: 0.1, expect: {tactic: dwells}}
      - {write: {A: 0.81}, run: 0.1, expect: {tactic: a}}
  a_state_is_entered_at_enter_and_kept_down_to_exit:
    steps:
      - {write: {D: 0.59}, run: 0.1, expect: {tactic: idle}}
      - {write: {D: 0.6}, run: 0.1, expect: {tactic: picky}}
      - {write: {D: 0.3}, run: 0.1, expect: {tactic: picky}}
      - {write: {D: 0.29}, run: 0.1, expect: {tactic: idle}}
  a_cooldown_starts_when_the_state_is_left:
    steps:
      - {write: {D: 1}, run: 2}
      - {write: {D: 0}, run: 0.1}
      - {write: {D: 1}, for: 0.9, never: {tactic: picky}}
      - {run: 0.1, expect: {tactic: picky}}
  an_urgent_rule_beats_a_dwell_and_holds_down_to_a_quarter:
    steps:
      - {write: {C: 1}, run: 0.1}
      - {write: {Panic: 0.49}, run: 0.1, expect: {tactic: dwells}}
      - {write: {Panic: 0.5}, run: 0.1, expect: {tactic: panic}}
      - {write: {Panic: 0.25}, run: 0.1, expect: {tactic: panic}}
      - {write: {Panic: 0.24}, run: 0.1, expect: {tactic: dwells}}
  a_switch_waits_for_the_reaction_time_but_the_first_decision_does_not:
    agents: {ann: {difficulty: slow}}
    steps:
      - {write: {A: 0.3}, run: 0.1, expect: {tactic: a}}
      - {write: {B: 1}, for: 0.5, expect: {tactic: a}}
      - {run: 0.1, expect: {tactic: b}}
  staying_cancels_a_switch_that_waits:
    agents: {ann: {difficulty: slow}}
    steps:
      - {write: {A: 0.3}, run: 0.1}
      - {write: {B: 1}, run: 0.3}
      - {write: {B: 0}, for: 1, expect: {tactic: a}}
  an_exit_from_a_barred_state_does_not_wait:
    agents: {ann: {difficulty: slow}}
    steps:
      - {write: {A: 0.3, B: 1}, run: 0.1}
      - {write: {Open: 0}, run: 0.1, expect: {tactic: a}}
