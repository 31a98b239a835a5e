kind: test
version: 2
brain: uses.brain.yaml
squads: [red, blue]
agents: {ann: {}, bob: {squad: blue}, cid: {}}
cases:
  the_state_is_barred_without_a_candidate:
    steps:
      - {write: {Tired: 1}, for: 0.5, expect: {tactic: idle}}
  its_first_request_names_the_target:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: ann, write: {Tired: 1}, run: 0.1, expect: {tactic: sleep, only_requests: [{lie_on: 7}]}}
  agents_outside_the_state_claim_nothing:
    steps:
      - {who: world, offer: {bed: {7: {}}}, run: 0.5, expect: {tactic: idle, targets: {bed: 7}}}
      - {who: cid, write: {Tired: 1}, run: 0.1, expect: {requests: [{lie_on: 7}]}}
  claims_in_one_step_are_settled_in_spawn_order_across_squads:
    steps:
      - {who: world, offer: {bed: {7: {Bed.Comfort: 0.9}, 8: {}}}}
      - {write: {Tired: 1}, run: 0.1}
      - {who: ann, expect: {only_requests: [{lie_on: 7}]}}
      - {who: bob, expect: {only_requests: [{lie_on: 8}]}}
      - {who: cid, expect: {tactic: idle, requests: []}}
  spawn_order_settles_them_and_not_the_score:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: ann, write: {Tired: 0.5}}
      - {who: bob, write: {Tired: 1}, run: 0.1, expect: {tactic: idle}}
      - {who: ann, expect: {tactic: sleep}}
  hundreds_never_take_more_than_there_is:
    agents: {reds: {count: 200}, blues: {count: 200, squad: blue}}
    steps:
      - {who: world, offer: {bed: {1: {Bed.Places: 9}, 2: {Bed.Places: 2}, 3: {}, 4: {Bed.Places: 0}}}}
      - {write: {Tired: 1}, for: 0.5, expect: {count: {sleep: 12}}}
      - {who: reds.12, expect: {requests: [{lie_on: 3}]}}
  an_exit_a_death_and_a_removal_each_free_the_claim:
    agents: {ann: {}, bob: {squad: blue}, cid: {}, dan: {squad: blue}}
    steps:
      - {never: {count: {sleep: {min: 2}}}}
      - {who: world, offer: {bed: {7: {}}}}
      - {write: {Tired: 1}, run: 0.1}
      - {who: ann, write: {Tired: 0}}
      - {who: bob, within: 0.2, expect: {requests: [{lie_on: 7}]}}
      - {kill: bob, who: cid, run: 0.1, expect: {requests: [{lie_on: 7}]}}
      - {remove: cid, who: dan, run: 0.1, expect: {requests: [{lie_on: 7}]}}
  the_claim_lasts_after_the_tree_has_ended:
    answers: {lie_on: success}
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: cid, write: {Tired: 1}, run: 0.5}
      - {who: ann, write: {Tired: 1}, for: 1, expect: {tactic: idle}}
  the_reaction_time_does_not_let_two_share:
    agents: {ann: {difficulty: slow}, bob: {squad: blue, difficulty: slow}, cid: {}}
    steps:
      - {never: {count: {sleep: {min: 2}}}}
      - {who: world, offer: {bed: {7: {}}}, run: 0.1}
      - {who: [ann, bob], write: {Tired: 1}, run: 0.2}
      - {who: cid, write: {Tired: 1}}
      - {run: 2, expect: {count: {sleep: 1}}}
  withdrawing_the_only_candidate_ends_the_state:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: ann, write: {Tired: 1}, run: 0.1}
      - {who: world, offer: {bed: {}}, run: 0.1, expect: {tactic: idle, requests: [], targets: {bed: null}}}
  a_new_offer_keeps_the_claims_on_the_same_ids:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: cid, write: {Tired: 1}, run: 0.1}
      - {who: ann, write: {Tired: 1}}
      - {who: world, offer: {bed: {3: {Bed.Comfort: 0.4}, 7: {}}}, run: 0.1}
      - {who: cid, expect: {changes: [], targets: {bed: 7}}}
      - {who: ann, expect: {targets: {bed: 3}}}
  a_holder_moves_to_a_candidate_that_is_better_by_the_margin:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: ann, write: {Tired: 1}, run: 0.1}
      - {who: world, offer: {bed: {7: {}, 8: {Bed.Comfort: 0.7}}}, run: 0.1}
      - {who: ann, expect: {targets: {bed: 7}}}
      - {who: world, offer: {bed: {7: {}, 8: {Bed.Comfort: 0.8}}}, run: 0.1}
      - {who: ann, expect: {only_requests: [{lie_on: 8}]}}
      - {who: bob, write: {Tired: 1}, run: 0.1, expect: {only_requests: [{lie_on: 7}]}}
  when_capacity_falls_the_latest_spawns_lose_their_claims:
    steps:
      - {who: world, offer: {bed: {7: {Bed.Places: 3}}}}
      - {who: cid, write: {Tired: 1}, run: 0.1}
      - {write: {Tired: 1}, run: 0.1, expect: {count: {sleep: 3}}}
      - {who: world, offer: {bed: {7: {Bed.Places: 2}}}, run: 0.1}
      - {who: [ann, bob], expect: {tactic: sleep}}
      - {who: cid, expect: {tactic: idle, requests: []}}
  count_is_of_the_claims_of_others_in_the_whole_world:
    steps:
      - {who: world, offer: {bed: {7: {Bed.Places: 3}}}}
      - {who: [ann, bob], write: {Tired: 1}, run: 0.2, expect: {keys: {Bed.Claims: 1}}}
      - {who: cid, expect: {keys: {Bed.Claims: 2}}}
  claims_on_candidates_that_agents_were_offered_count_by_id:
    steps:
      - {who: [ann, bob], offer: {bed: {7: {}}}}
      - {write: {Tired: 1}, for: 0.5, expect: {count: {sleep: 1}}}
  claims_and_the_worlds_offer_are_saved:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: cid, write: {Tired: 1}, run: 0.1}
      - {save: taken}
      - {who: world, offer: {bed: {}}, run: 0.1}
      - {restore: taken}
      - {who: ann, write: {Tired: 1}, for: 0.5, expect: {tactic: idle}}
      - {kill: cid, who: ann, run: 0.1, expect: {requests: [{lie_on: 7}]}}
  a_claim_goes_with_an_agent_to_another_squad:
    steps:
      - {who: world, offer: {bed: {7: {}}}}
      - {who: cid, write: {Tired: 1}, run: 0.1}
      - {write: {Tired: 1}}
      - {move: {cid: blue}, who: cid, for: 0.5, expect: {changes: [], requests: [{lie_on: 7}]}}
