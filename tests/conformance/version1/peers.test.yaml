kind: test
version: 2
brain: peers.brain.yaml
agents: {ann: {}, bob: {genome: {leadership: 0.9}}, cid: {}}
cases:
  the_leaders_tactic_is_the_intent:
    steps:
      - {who: bob, write: {Threat.Nearest: 1}, run: 0.1, expect: {intent: hunt}}
      - {kill: bob, who: ann, run: 0.1, expect: {intent: rest}}
  a_broadcast_reaches_the_others_in_the_same_cell:
    steps:
      - {who: cid, write: {Cell: 1}}
      - {who: ann, write: {Threat.LOS: 0.8}, run: 0.1}
      - {who: bob, expect: {keys: {Peers.Alarm: 0.8}}}
      - {who: [ann, cid], expect: {keys: {Peers.Alarm: 0}}}
