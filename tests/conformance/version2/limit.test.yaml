kind: test
version: 2
brain: limit.brain.yaml
agents: [ann, bob, cid]
cases:
  the_earlier_spawns_get_the_places_on_a_tie:
    steps:
      - {write: {Melee: 1}, who: world}
      - {who: [ann, bob], run: 0.1, expect: {tactic: melee}}
      - {who: cid, expect: {tactic: wait}}
  the_higher_scores_get_the_places:
    steps:
      - {who: ann, write: {Melee: 0.5}}
      - {who: bob, write: {Melee: 0.7}}
      - {who: cid, write: {Melee: 0.9}}
      - {who: [bob, cid], run: 0.1, expect: {tactic: melee}}
      - {who: ann, expect: {tactic: wait}}
  the_last_of_hundreds_gets_a_place_with_the_highest_score:
    agents: {mob: {count: 300}, ann: {}}
    steps:
      - {write: {Melee: 0.5}}
      - {who: ann, write: {Melee: 0.9}, run: 0.1}
      - {who: [mob.1, ann], expect: {tactic: melee}}
      - {for: 0.5, expect: {count: {melee: 2, wait: 299}}}
  whoever_loses_takes_its_next_best_within_that_ones_limit:
    agents: [ann, bob, cid, dan, eve]
    steps:
      - {write: {Melee: 1, Duel: 0.8, Flee: 0.5}, for: 0.5, expect: {count: {melee: 2, duel: 1, flee: 2}}}
      - {who: cid, expect: {tactic: duel}}
  a_higher_score_does_not_oust_a_holder:
    steps:
      - {who: [ann, bob], write: {Melee: 0.5}, run: 0.1}
      - {who: cid, write: {Melee: 1}, for: 1, expect: {tactic: wait}}
  a_place_that_is_left_is_free_from_the_next_step:
    steps:
      - {write: {Melee: 1}, run: 0.1}
      - {who: ann, write: {Melee: 0}, run: 0.1, expect: {tactic: wait}}
      - {who: cid, expect: {tactic: wait}}
      - {who: cid, run: 0.1, expect: {tactic: melee}}
  death_and_removal_free_a_place:
    agents: [ann, bob, cid, dan]
    steps:
      - {write: {Melee: 1}, run: 0.1}
      - {kill: ann, who: cid, run: 0.1, expect: {tactic: melee}}
      - {remove: bob, who: dan, run: 0.1, expect: {tactic: melee}}
  a_pick_that_waits_for_the_reaction_time_holds_its_place:
    agents: {ann: {difficulty: slow}, bob: {difficulty: slow}, cid: {}}
    steps:
      - {never: {count: {melee: 3}}}
      - {run: 0.1}
      - {who: [ann, bob], write: {Melee: 0.5}, run: 0.1}
      - {who: cid, write: {Melee: 1}, for: 1, expect: {tactic: wait}}
      - {who: [ann, bob], expect: {tactic: melee}}
  a_pick_that_is_given_up_frees_its_place:
    agents: {ann: {difficulty: slow}, bob: {}}
    steps:
      - {run: 0.1}
      - {write: {Duel: 1}, run: 0.1}
      - {who: ann, write: {Duel: 0}}
      - {who: bob, expect: {tactic: wait}}
      - {who: bob, within: 0.2, expect: {tactic: duel}}
  edges_keep_to_it:
    steps:
      - {write: {Melee: 0.2}, run: 0.1, expect: {tactic: wait}}
      - {send: charge, run: 0.1, expect: {count: {melee: 2}}}
  urgent_rules_keep_to_it:
    steps:
      - {write: {Threat.Nearest: 1}, for: 0.5, expect: {count: {shove: 1, wait: 2}}}
  each_squad_has_its_own_places:
    squads: [red, blue]
    agents: {reds: {count: 3}, blues: {count: 3, squad: blue}}
    steps:
      - {write: {Melee: 1}, run: 0.1}
      - {who: red, expect: {count: {melee: 2}}}
      - {who: blue, expect: {count: {melee: 2}}}
  it_may_be_a_parameter:
    params: {places: 1}
    steps:
      - {write: {Melee: 1}, for: 0.5, expect: {count: {melee: 1}}}
  it_may_be_a_key:
    steps:
      - {write: {Duel: 1, Duels: 0}, run: 0.1, expect: {count: {duel: 0}}}
      - {write: {Duels: 2}, run: 0.1, expect: {count: {duel: 2}}}
  places_are_saved:
    steps:
      - {who: [bob, cid], write: {Melee: 1}, run: 0.1}
      - {save: full}
      - {restore: full, patch: limit.brain.yaml}
      - {who: ann, write: {Melee: 1}, for: 0.5, expect: {tactic: wait}}
  an_agent_that_moves_in_does_not_take_a_squad_past_it:
    squads: [red, blue]
    agents: {ann: {}, bob: {}, cid: {squad: blue}}
    steps:
      - {write: {Melee: 1}, run: 0.1, expect: {count: {melee: 3}}}
      - {move: {cid: red}, for: 0.5, expect: {count: {melee: 2}}}
