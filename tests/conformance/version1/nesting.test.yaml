kind: test
version: 2
brain: nesting.brain.yaml
cases:
  states_are_entered_outermost_first_and_left_innermost_first:
    steps:
      - write: {Fight: 1}
        run: 0.1
        expect: {changes: [enter fight, enter fight.legs, enter fight.gun, enter fight.legs.stand, enter fight.gun.aim]}
      - write: {Fight: 0}
        run: 0.1
        expect:
          changes: [exit fight.legs.stand, exit fight.gun.aim, exit fight.legs, exit fight.gun, exit fight, enter idle]
  an_event_moves_each_region_and_only_one_with_history_resumes:
    steps:
      - {write: {Fight: 1}, run: 0.1}
      - {send: duck, run: 0.1, expect: {active: [fight.legs.crouch, fight.gun.load]}}
      - {write: {Fight: 0}, run: 0.1}
      - {write: {Fight: 1}, run: 0.1, expect: {active: [fight.legs.crouch, fight.gun.aim]}}
  a_waiting_state_stays_until_its_level_is_finished:
    steps:
      - {write: {Job: 1}, run: 0.1}
      - {write: {Job: 0}, for: 0.9, expect: {active: job.begin}}
      - {within: 0.2, expect: {tactic: idle}}
  a_nested_waiting_state_does_not_hold_the_levels_around_it:
    steps:
      - {write: {Dodge: 1}, run: 0.1, expect: {requests: roll}}
      - {write: {Dodge: 0}, run: 0.1, expect: {tactic: idle, requests: []}}
