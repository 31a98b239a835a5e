kind: test
version: 2
brain: enabled.brain.yaml
answers: {wave: success}
cases:
  a_state_a_node_and_an_edge_are_as_if_not_written:
    steps:
      - {run: 0.2, expect: {tactic: greet, only_requests: bow}}
      - {send: poke, for: 0.5, expect: {tactic: greet}}
  a_parameter_turns_them_on:
    params: {rude: true}
    steps:
      - {run: 0.2, expect: {only_requests: spit}}
      - {send: poke, run: 0.1, expect: {tactic: sulk}}
