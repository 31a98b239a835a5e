kind: test
version: 2
brain: computed.brain.yaml
cases:
  a_point_takes_two_or_three_numbers_and_gives_three:
    steps:
      - {write: {Self.Position: [1, 2, 3]}, expect: {keys: {Self.Position: [1, 2, 3], Home: [1, 2, 0]}}}
      - {write: {Self.Position: [4, 5]}, expect: {keys: {Self.Position: [4, 5, 0], Self.Position.y: 5}}}
      - {write: {Self.Position.z: 6}, expect: {keys: {Self.Position: [4, 5, 6]}}}
  a_computed_key_is_readable_after_every_step_whatever_the_cadence_or_the_order_in_the_file:
    steps:
      - {write: {Enemy.Position: [3, 4]}, run: 0.1, expect: {keys: {Range: 5, Twice: 10}}}
      - {write: {Enemy.Position: [2, 3, 6]}, run: 0.1, expect: {keys: {Range: 7, Twice: 14, Height: 6}}}
  it_is_current_in_the_first_decision_and_has_terms:
    steps:
      - write: {Enemy.Position: [0, 4], Threat.LOS: 1}
        run: 0.1
        expect: {scores: {close: 0.6}, requests: [{walk: {to: [0, 4, 0]}}]}
  it_is_clamped_to_its_range_before_others_read_it:
    steps:
      - {write: {Enemy.Position: [300, 0]}, run: 0.1, expect: {keys: {Range: 50, Twice: 100}}}
  a_flag_is_true_from_a_half:
    steps:
      - {write: {Threat.LOS: 0.49}, run: 0.1, expect: {keys: {Sees: false}}}
      - {write: {Threat.LOS: 0.5}, run: 0.1, expect: {keys: {Sees: true}}}
  with_while_it_keeps_its_last_value:
    steps:
      - {write: {Enemy.Position: [1, 1]}, run: 0.1, expect: {keys: {LastSeen: [0, 0]}}}
      - {write: {Enemy.Position: [2, 2], Threat.LOS: 0.5}, run: 0.1, expect: {keys: {LastSeen: [2, 2]}}}
      - {write: {Enemy.Position: [3, 3], Threat.LOS: 0.49}, for: 1, expect: {keys: {LastSeen: [2, 2]}}}
  what_it_keeps_is_saved:
    steps:
      - {write: {Enemy.Position: [2, 2], Threat.LOS: 1}, run: 0.1}
      - {write: {Enemy.Position: [3, 3], Threat.LOS: 0}}
      - {save: lost}
      - {write: {Threat.LOS: 1}, run: 0.1}
      - {restore: lost, run: 0.1, expect: {keys: {LastSeen: [2, 2]}}}
  a_respawn_forgets_what_it_kept:
    steps:
      - {write: {Enemy.Position: [2, 2], Threat.LOS: 1}, run: 0.1}
      - {write: {Threat.LOS: 0}}
      - {kill: agent}
      - {respawn: agent, run: 0.1, expect: {keys: {LastSeen: [0, 0]}}}
  a_squads_computed_key_sums_up_the_living:
    agents: [ann, bob]
    steps:
      - {who: ann, write: {Self.HP: 0.25}, run: 0.1, expect: {keys: {Worst: 0.25}}}
      - {kill: ann, who: bob, run: 0.1, expect: {keys: {Worst: 1}}}
