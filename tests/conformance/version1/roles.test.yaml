kind: test
version: 2
brain: roles.brain.yaml
agents: [ann, bob, cid]
cases:
  the_fittest_takes_the_slot_and_follows_its_orders:
    steps:
      - {who: bob, write: {Fit: 0.9}, run: 0.1, expect: {role: point, tactic: advance, keys: {Role.Weight: 0.9}}}
      - {who: [ann, cid], expect: {role: support, tactic: cover}}
  the_earliest_wins_a_tie:
    steps:
      - {who: ann, run: 0.1, expect: {role: point}}
  a_rival_must_lead_the_holder_by_the_margin:
    steps:
      - {run: 0.1}
      - {who: bob, write: {Fit: 0.7}, for: 0.5, expect: {role: support}}
      - {who: bob, write: {Fit: 0.71}, run: 0.1, expect: {role: point}}
  the_slot_of_the_dead_is_filled:
    steps:
      - {run: 0.1}
      - {kill: ann, who: bob, run: 0.1, expect: {role: point}}
  a_pinned_agent_takes_up_a_slot:
    agents: {ann: {}, bob: {role: point}}
    steps:
      - {who: ann, write: {Fit: 1}, run: 0.1, expect: {role: support}}
      - {who: bob, expect: {role: point, keys: {Role.Weight: 1}}}
  a_share_rounds_up_and_an_allowance_of_0_bars_what_is_not_ordered:
    steps:
      - {write: {Retreat: 1}, run: 0.1, expect: {intent: retreat, tactic: cover}}
      - {who: [ann, bob], expect: {role: point}}
      - {who: cid, expect: {role: null}}
  only_rest_takes_an_agent_whose_weight_is_0:
    steps:
      - {write: {Fit: 0}, run: 0.1, expect: {role: support}}
