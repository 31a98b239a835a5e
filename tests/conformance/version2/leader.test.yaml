kind: test
version: 2
brain: leader.brain.yaml
cases:
  the_leaders_turn_comes_before_the_others:
    agents: {ann: {}, boss: {genome: {leadership: 0.9}}}
    steps:
      - {who: boss, run: 0.1, expect: {requests: throw}}
      - {who: ann, expect: {requests: []}}
