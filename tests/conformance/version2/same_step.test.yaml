kind: test
version: 2
brain: same_step.brain.yaml
cases:
  an_aggregate_in_a_tree_sees_every_write_so_far:
    agents: [ann, bob]
    steps:
      - {write: {Do: sum}, run: 0.1}
      - {who: ann, expect: {requests: []}}
      - {who: bob, expect: {requests: all_ready}}
  a_time_sees_a_write_before_it:
    steps:
      - {write: {Do: pause}, for: 1, expect: {requests: []}}
      - {run: 0.1, expect: {requests: done}}
  while_ends_a_loop_whose_writes_break_its_rule:
    answers: {burn: success}
    steps:
      - {write: {Do: drain}, within: 0.5, expect: {only_requests: done, keys: {Fuel: 0}}}
  an_agents_tree_sees_what_the_squad_graph_wrote_in_that_step:
    steps:
      - {write: {Threat.LOS: 1}, run: 0.1, expect: {requests: [{report: 3}]}}
  a_squad_graph_sends_to_itself_and_has_delays:
    steps:
      - {write: {Threat.LOS: 1}, for: 1.1, expect: {intent: alert}}
      - {run: 0.1, expect: {intent: regroup}}
  sums_add_up_claims_over_the_world:
    squads: [red, blue]
    agents: {ann: {}, bob: {squad: blue}, cid: {}}
    steps:
      - {who: world, offer: {cart: {1: {Cart.Near: 0.9}, 2: {}}}}
      - {write: {Threat.Nearest: 1}, run: 0.3}
      - {who: [ann, bob], expect: {targets: {cart: 1}, keys: {Cart.Load: 2}}}
      - {who: cid, expect: {targets: {cart: 2}}}
