kind: test
version: 2
brain: moving.brain.yaml
squads: [red, blue]
agents: {ann: {}, bob: {}, cid: {squad: blue}}
cases:
  an_agent_keeps_its_state_keys_and_requests:
    steps:
      - {who: ann, write: {Threat.LOS: 1}, run: 0.1}
      - {move: {ann: blue}, who: ann, for: 0.5, expect: {changes: [], only_requests: aim, keys: {Ammo: 8}}}
      - {who: ann, answer: {aim: success}, run: 0.6}
      - {move: {ann: red}, who: ann, for: 0.4, expect: {requests: []}}
      - {who: ann, run: 0.1, expect: {requests: shoot}}
  it_counts_in_its_new_squad_and_not_in_its_old_one:
    steps:
      - {who: ann, write: {Threat.LOS: 1}, run: 0.1}
      - {move: {ann: blue}, who: cid, run: 0.1, expect: {intent: alert}}
      - {who: bob, expect: {intent: calm}}
  it_reads_its_new_squads_keys:
    steps:
      - {who: blue, write: {Alarm: 1}, run: 0.1}
      - {move: {bob: blue}, who: bob, run: 0.1, expect: {tactic: run}}
  a_move_is_saved_and_a_restore_undoes_a_later_one:
    steps:
      - {who: blue, write: {Alarm: 1}}
      - {move: {ann: blue}}
      - {save: moved}
      - {move: {ann: red, bob: blue}}
      - {restore: moved, who: [ann, cid], run: 0.1, expect: {tactic: run}}
      - {who: bob, expect: {tactic: idle}}
