kind: brain
version: 2
name: boss
product: conformance
keys:
  Shells: {was: [Rounds, Ammo], type: number, min: 0, max: 9, default: 9, writer: brain}
  LastSeen: {was: Seen, type: point, value: Enemy.Position, while: Threat.LOS}
  Enemy.Position: {type: point}
  Age: {type: number, min: 0, max: 999, value: since(Threat.LOS)}
signals:
  Rage: {was: Anger, input: Threat.LOS, tau: 1}
roles:
  minion: {}
  warlord: {was: chief}
verbs: {slam: [at]}
targets:
  enemy: {was: foe, keys: {Foe.Near: {type: score, default: 0.5}}, desire: Foe.Near, margin: 0.4}
agent:
  states:
    battle:
      was: fight
      states:
        one: {}
        enraged: {was: two, on_enter: {add: {Shells: -4}}, do: {slam: $enemy}}
      edges:
        - {from: one, to: enraged, on: hurt}
