kind: test
version: 2
brain: delay.brain.yaml
cases:
  the_edge_fires_that_long_after_its_event_acts:
    steps:
      - {run: 0.1}
      - &alarm {send: alarm, run: 0}
      - {for: 0.3, expect: {tactic: idle}}
      - {run: 0.1, expect: {tactic: search}}
  the_delay_may_be_a_key:
    steps:
      - {write: {Lag: 2}, run: 0.1}
      - {send: whisper, run: 0}
      - {for: 1.9, expect: {tactic: idle}}
      - {run: 0.1, expect: {tactic: search}}
  a_second_event_does_not_start_it_again:
    steps:
      - {run: 0.1}
      - *alarm
      - {run: 0.2}
      - *alarm
      - {run: 0.2, expect: {tactic: search}}
  leaving_the_source_ends_it_even_if_the_source_is_entered_again:
    steps:
      - {run: 0.1}
      - *alarm
      - {write: {Busy: 1}, run: 0.1, expect: {tactic: busy}}
      - {write: {Busy: 0}, for: 1, expect: {tactic: idle}}
  when_is_tested_at_the_event:
    agents: [ann, bob]
    steps:
      - {who: ann, write: {Awake: 0}, run: 0.1}
      - *alarm
      - {who: ann, write: {Awake: 1}}
      - {who: bob, write: {Awake: 0}, run: 0.4, expect: {tactic: search}}
      - {who: ann, for: 0.5, expect: {tactic: idle}}
  it_does_not_enter_a_state_that_has_become_barred:
    steps:
      - {run: 0.1}
      - *alarm
      - {write: {Open: 0}, for: 1, expect: {tactic: idle}}
  death_ends_it:
    steps:
      - {run: 0.1}
      - *alarm
      - {kill: agent}
      - {respawn: agent, for: 1, expect: {tactic: idle}}
  it_is_saved:
    steps:
      - {run: 0.1}
      - *alarm
      - {run: 0.2}
      - {save: pending, run: 1}
      - {restore: pending, run: 0.1, expect: {tactic: idle}}
      - {run: 0.1, expect: {tactic: search}}
