kind: test
version: 2
brain: boss_before.brain.yaml
agents: {ogre: {role: chief}}
cases:
  a_save_opens_with_every_new_name:
    steps:
      - &meet {who: ogre, offer: {foe: {7: {}}}}
      - &see {write: {Threat.LOS: 1, Enemy.Position: [4, 2]}, run: 1}
      - &lose {write: {Threat.LOS: 0, Enemy.Position: [9, 9]}}
      - &hurt {send: hurt, run: 0, expect: {active: fight.two, keys: {Ammo: 5}}}
      - {save: wounded}
      - restore: wounded
        patch: boss_renamed.brain.yaml
        expect: &kept
          active: battle.enraged
          role: warlord
          targets: {enemy: 7}
          keys: {Shells: 5, LastSeen: [4, 2], Rage: {near: 0.632121, by: 1e-6}}
          only_requests: [{slam: 7}]
      - {run: 0.5, expect: {changes: [], active: battle.enraged, targets: {enemy: 7}, keys: {Shells: 5, Age: 0.5}}}
  so_does_a_reload:
    steps:
      - *meet
      - *see
      - *lose
      - *hurt
      - {reload: boss_renamed.brain.yaml, expect: *kept}
      - {run: 0.5, expect: {changes: [], keys: {Shells: 5, Age: 0.5}}}
  without_was_what_is_renamed_starts_afresh:
    steps:
      - *see
      - *hurt
      - {save: wounded}
      - {restore: wounded, patch: boss_rewritten.brain.yaml, run: 0.1, expect: {active: fight.one, keys: {Shells: 9}}}
  a_save_that_has_the_new_names_keeps_them:
    brain: boss_renamed.brain.yaml
    agents: [ogre]
    steps:
      - {run: 0.1}
      - {send: hurt, run: 0.1}
      - {save: wounded}
      - {restore: wounded, patch: boss_renamed.brain.yaml, run: 0.1, expect: {active: battle.enraged, keys: {Shells: 5}}}
