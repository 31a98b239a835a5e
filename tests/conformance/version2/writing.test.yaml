kind: test
version: 2
brain: writing.brain.yaml
cases:
  set_writes_numbers_flags_tags_and_points:
    steps:
      - write: {Do: note, Enemy.Position: [4, 2], Self.HP: 0.5}
        run: 0.1
        expect: {keys: {Mood: angry, Done: true, Alarm.At: [4, 2, 0], Ammo: 1.5}}
  a_later_node_sees_the_write_and_so_does_a_computed_key:
    steps:
      - {write: {Do: spend}, run: 0.1, expect: {requests: [{report: {left: 1, double: 2}}], keys: {Ammo: 1, Double: 2}}}
      - {for: 0.5, expect: {keys: {Ammo: 1}}}
  each_write_is_clamped_to_the_range:
    steps:
      - {write: {Do: overdo}, run: 0.1, expect: {keys: {Ammo: 2}}}
  the_host_may_write_it_too:
    steps:
      - {write: {Ammo: 3, Do: spend}, run: 0.1, expect: {keys: {Ammo: 2}}}
  two_agents_cannot_spend_one_grenade:
    agents: [ann, bob, cid]
    steps:
      - {write: {Do: throw}, run: 0.1, expect: {count: {throw: 3}, keys: {Grenades: 0}}}
      - {who: ann, expect: {requests: throw}}
      - {who: [bob, cid], expect: {requests: []}}
  nor_can_hundreds:
    agents: {ann: {}, rest: {count: 300}}
    steps:
      - {write: {Do: throw}, who: world, run: 0.1}
      - {who: ann, expect: {requests: throw}}
      - {who: rest, expect: {requests: []}}
  each_squad_has_its_own:
    squads: [red, blue]
    agents: {ann: {}, bob: {squad: blue}}
    steps:
      - {write: {Do: throw}, run: 0.1, expect: {requests: throw}}
  scoring_sees_a_write_from_the_next_step:
    agents: [ann, bob]
    steps:
      - {write: {Do: spendthrift}, run: 0.1, expect: {tactic: spendthrift, keys: {Grenades: 0}}}
      - {run: 0.1, expect: {tactic: rest}}
  which_holds_for_hundreds:
    agents: {crowd: {count: 300}}
    steps:
      - {write: {Do: spendthrift}, run: 0.1, expect: {count: {spendthrift: 300}}}
  entry_and_exit_write_once_each:
    steps:
      - {write: {Do: greet}, for: 0.5, expect: {keys: {Visits: 1}}}
      - {write: {Do: rest}, for: 0.5, expect: {keys: {Visits: 11}}}
  a_respawn_resets_the_agents_keys_and_not_the_squads:
    steps:
      - {write: {Do: note, Enemy.Position: [4, 2]}, run: 0.1}
      - {write: {Do: rest}}
      - {kill: agent}
      - {respawn: agent, run: 0.1, expect: {keys: {Mood: calm, Done: false, Ammo: 2, Alarm.At: [4, 2]}}}
  writes_are_saved:
    steps:
      - {write: {Do: spend}, run: 0.1}
      - {save: one}
      - {write: {Ammo: 3}}
      - {restore: one, run: 0.1, expect: {keys: {Ammo: 1}}}
