kind: test
version: 2
brain: nested_limit.brain.yaml
agents: [ann, bob, cid]
cases:
  a_nested_limit_holds_as_the_state_around_it_is_entered:
    steps:
      - {write: {Fight: 1}, for: 2, expect: {count: {fight: 3, fight.shoot: 1}}}
  history_does_not_resume_a_state_that_is_full:
    steps:
      - {never: {count: {fight.shoot: {min: 2}}}}
      - {write: {Fight: 1}, run: 0.1}
      - {who: ann, write: {Fight: 0}, within: 1, expect: {tactic: idle}}
      - {who: bob, within: 1, expect: {active: fight.shoot}}
      - {who: ann, write: {Fight: 1}, run: 1, expect: {active: fight.cover}}
  an_edge_into_a_nested_state_keeps_to_its_limit:
    steps:
      - {write: {Fight: 0.1}, run: 0.1}
      - {send: open_fire, run: 0.1, expect: {count: {fight.shoot: 1, idle: 2}}}
  delayed_edges_that_fire_together_keep_to_it:
    steps:
      - {write: {Rush: 0.1}, run: 0.1}
      - {send: go, run: 0.3, expect: {count: {rush: 1, idle: 2}}}
  a_holder_that_enters_its_state_again_keeps_its_place:
    steps:
      - {who: cid, write: {Rush: 0.5}, run: 0.1}
      - {who: ann, write: {Rush: 1}, run: 0.4}
      - {send: again, who: cid, run: 0.1, expect: {changes: [exit rush, enter rush]}}
      - {for: 1, expect: {count: {rush: 1}}}
  whims_keep_to_it:
    agents: {gossip: {count: 20}}
    steps:
      - {write: {Chat: 1}, for: 30, never: {count: {chat.talk: {min: 2}}}}
      - {within: 2, expect: {count: {chat.talk: 1}}}
  a_state_with_a_limit_and_a_claim_keeps_to_the_smaller:
    steps:
      - {who: squad, offer: {bed: {1: {}}}}
      - {write: {Tired: 1}, for: 1, expect: {count: {sleep: 1}}}
      - {who: squad, offer: {bed: {1: {}, 2: {}, 3: {}}}, run: 0.5}
      - {for: 1, expect: {count: {sleep: 2}}}
  an_agent_that_has_no_candidate_takes_no_place:
    steps:
      - {who: [bob, cid], offer: {bed: {1: {}, 2: {}}}}
      - {write: {Tired: 1}, run: 0.1}
      - {who: [bob, cid], expect: {tactic: sleep}}
  a_place_that_is_won_without_a_claim_goes_to_another:
    steps:
      - {who: [ann, bob], offer: {bed: {1: {}}}}
      - {who: cid, offer: {bed: {2: {}}}}
      - {write: {Tired: 1}}
      - {who: [ann, cid], within: 1, expect: {tactic: sleep}}
  a_late_spawn_and_a_respawn_find_it_full:
    steps:
      - {write: {Rush: 1}, run: 0.1}
      - {kill: ann, run: 0.5}
      - {respawn: ann}
      - {spawn: [dan]}
      - {write: {Rush: 1}, for: 1, expect: {count: {rush: 1}}}
      - {who: bob, expect: {tactic: rush}}
  an_agent_that_moves_in_with_a_claim_does_not_share_the_candidate:
    squads: [red, blue]
    agents: {ann: {}, bob: {squad: blue}}
    steps:
      - {who: world, offer: {bed: {1: {}}}}
      - {write: {Tired: 1}, run: 0.1, expect: {count: {sleep: 2}}}
      - {move: {bob: red}, for: 1, expect: {count: {sleep: 1}}}
