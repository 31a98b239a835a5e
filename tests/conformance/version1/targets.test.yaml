kind: test
version: 2
brain: targets.brain.yaml
cases:
  the_highest_desire_wins_and_the_first_offered_on_a_tie:
    steps:
      - {who: agent, offer: {foe: {5: {Foe.Near: 0.4}, 9: {Foe.Near: 0.8}, 7: {Foe.Near: 0.8}}}}
      - {run: 0.1, expect: {targets: {foe: 9}, keys: {Foe.Near: 0.8}, scores: {fire: 0.8}, requests: [{shoot: 9}]}}
  a_rival_must_lead_by_the_margin:
    steps:
      - {who: agent, offer: {foe: {1: {Foe.Near: 0.5}}}, run: 0.1}
      - {who: agent, offer: {foe: {1: {Foe.Near: 0.5}, 2: {Foe.Near: 0.7}}}, run: 0.1, expect: {targets: {foe: 1}}}
      - {who: agent, offer: {foe: {1: {Foe.Near: 0.5}, 2: {Foe.Near: 0.71}}}, run: 0.1, expect: {targets: {foe: 2}}}
  with_no_candidate_its_keys_have_their_defaults:
    steps:
      - {who: agent, offer: {foe: {1: {Foe.Near: 0.5, Foe.HP: 40}}}, run: 0.1, expect: {keys: {Foe.HP: 40}}}
      - {who: agent, offer: {foe: {}}, run: 0.1, expect: {targets: {foe: null}, tactic: rest, keys: {Foe.HP: 100}}}
  squadmates_choose_in_spawn_order_and_see_earlier_claims:
    agents: [ann, bob, cid]
    steps:
      - {who: [ann, bob, cid], offer: {foe: {7: {Foe.Near: 1, Foe.HP: 50}, 8: {Foe.Near: 0.5}}}, run: 0.1}
      - {who: [ann, bob], expect: {targets: {foe: 7}}}
      - {who: bob, expect: {keys: {Foe.Claims: 1, Foe.Incoming: 30}}}
      - {who: cid, expect: {targets: {foe: 8}}}
  a_request_goes_on_when_its_target_changes:
    steps:
      - {who: agent, offer: {foe: {1: {Foe.Near: 0.8}}}, run: 0.1}
      - {who: agent, offer: {foe: {2: {Foe.Near: 0.9}}}, run: 1, expect: {targets: {foe: 2}, only_requests: [{shoot: 1}]}}
