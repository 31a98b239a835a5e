kind: test
version: 2
brain: cooldown.brain.yaml
agents: [ann, bob, cid]
cases:
  one_agent_enters_when_all_want_to_and_it_may_stay:
    steps:
      - {write: {Throw: 1}, for: 2, expect: {count: {grenade: 1}}}
      - {who: ann, expect: {tactic: grenade}}
  the_higher_score_enters:
    steps:
      - {write: {Throw: 0.5}}
      - {who: cid, write: {Throw: 0.9}, run: 0.1, expect: {tactic: grenade}}
      - {expect: {count: {grenade: 1}}}
  it_starts_at_the_entry_and_not_at_the_exit:
    steps:
      - {write: {Throw: 1}, run: 1}
      - {who: ann, write: {Throw: 0}}
      - {for: 1, expect: {count: {grenade: 0}}}
      - {who: bob, run: 0.1, expect: {tactic: grenade}}
      - {who: cid, expect: {tactic: wait}}
  whoever_has_left_is_kept_out_too:
    steps:
      - {who: ann, write: {Throw: 1}, run: 0.1}
      - {who: ann, write: {Throw: 0}, run: 0.1}
      - {who: ann, write: {Throw: 1}, for: 1.8, expect: {tactic: wait}}
      - {who: ann, run: 0.1, expect: {tactic: grenade}}
  it_outlives_the_agent_that_started_it:
    steps:
      - {write: {Throw: 1}, run: 0.1}
      - {kill: ann, for: 1.9, expect: {count: {grenade: 0}}}
  the_reaction_time_lets_no_second_agent_in:
    agents: {ann: {difficulty: slow}, bob: {difficulty: slow}, cid: {}}
    steps:
      - {run: 0.1}
      - {who: [ann, bob], write: {Throw: 1}, run: 0.2}
      - {who: cid, write: {Throw: 1}}
      - {for: 2.3, never: {count: {grenade: {min: 2}}}}
      - {who: ann, expect: {tactic: grenade}}
  each_squad_has_its_own:
    squads: [red, blue]
    agents: {ann: {}, bob: {squad: blue}}
    steps:
      - {write: {Throw: 1}, run: 0.1, expect: {tactic: grenade}}
  it_is_saved:
    steps:
      - {who: ann, write: {Throw: 1}, run: 1}
      - {save: cooling, run: 5}
      - {restore: cooling}
      - {who: bob, write: {Throw: 1}, for: 1, expect: {tactic: wait}}
      - {who: bob, run: 0.1, expect: {tactic: grenade}}
  an_agents_own_cooldown_starts_at_its_exit_and_binds_no_other:
    steps:
      - {write: {Dash: 1}, run: 2, expect: {tactic: dash}}
      - {write: {Dash: 0}, run: 0.1}
      - {write: {Dash: 1}, for: 0.9, expect: {tactic: wait}}
      - {run: 0.1, expect: {tactic: dash}}
