kind: test
version: 2
brain: snapshots.brain.yaml
cases:
  a_restore_brings_back_states_keys_signals_and_open_requests:
    steps:
      - {write: {Threat.LOS: 1}, run: 1}
      - {save: aiming}
      - {write: {Threat.LOS: 0}, run: 1, expect: {tactic: idle}}
      - restore: aiming
        expect: {tactic: fight, only_requests: aim, keys: {Threat.LOS: 1, Fear: {near: 0.632121, by: 1e-6}}}
  a_wait_goes_on_from_where_it_was_saved:
    answers: {aim: success}
    steps:
      - {write: {Threat.LOS: 1}, run: 0.7}
      - {save: waiting, run: 3}
      - {restore: waiting, for: 0.4, expect: {requests: []}}
      - {run: 0.1, expect: {requests: shoot}}
  a_waiting_event_is_saved:
    steps:
      - {run: 0.1}
      - {send: flash}
      - {save: sent, run: 6, expect: {tactic: idle}}
      - {restore: sent, run: 0.1, expect: {tactic: stunned}}
  a_restore_undoes_spawns_deaths_and_removals:
    agents: [ann, bob]
    steps:
      - {run: 0.1}
      - {save: two}
      - {kill: ann}
      - {remove: bob}
      - {spawn: {late: {count: 2}}, run: 0.1, expect: {count: {idle: 2}}}
      - {restore: two, who: [ann, bob], expect: {alive: true, tactic: idle}}
  a_reload_keeps_states_and_open_requests:
    steps:
      - {write: {Threat.LOS: 1}, run: 0.1}
      - {reload: snapshots_edited.brain.yaml, run: 0.1, expect: {changes: [], requests: aim, scores: {idle: 0.6}}}
  after_a_reload_that_removes_its_state_an_agent_decides_again:
    steps:
      - {run: 0.1}
      - {send: flash, run: 0.1}
      - {reload: snapshots_edited.brain.yaml, run: 0.1, expect: {tactic: idle}}
