kind: test
version: 2
brain: gates.brain.yaml
cases:
  a_gate_opens_at_enter_and_stays_open_until_exit:
    steps:
      - {write: {Range: 3.5}, run: 0.1, expect: {tactic: wait}}
      - {write: {Range: 2.9}, run: 0.1, expect: {tactic: melee}}
      - {write: {Range: 4}, for: 0.5, expect: {tactic: melee}}
      - {write: {Range: 4.1}, run: 0.1, expect: {tactic: wait}}
  exit_wins_when_both_hold:
    steps:
      - {write: {Range: 1, Self.HP: 0.1}, for: 0.5, expect: {tactic: wait}}
  a_state_that_was_left_needs_enter_again:
    steps:
      - {write: {Range: 2}, run: 0.1}
      - {write: {Range: 3.5, Flee: 1}, run: 0.1, expect: {tactic: flee}}
      - {write: {Flee: 0}, run: 0.1, expect: {tactic: wait}}
