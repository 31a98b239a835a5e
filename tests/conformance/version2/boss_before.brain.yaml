kind: brain
version: 2
name: boss
product: conformance
keys:
  Ammo: {type: number, min: 0, max: 9, default: 9, writer: brain}
  Seen: {type: point, value: Enemy.Position, while: Threat.LOS}
  Enemy.Position: {type: point}
  Age: {type: number, min: 0, max: 999, value: since(Threat.LOS)}
signals:
  Anger: {input: Threat.LOS, tau: 1}
roles: [chief]
verbs: {slam: [at]}
targets:
  foe: {keys: {Foe.Near: {type: score, default: 0.5}}, desire: Foe.Near, margin: 0.4}
agent:
  states:
    fight:
      states:
        one: {}
        two: {on_enter: {add: {Ammo: -4}}, do: {slam: $foe}}
      edges:
        - {from: one, to: two, on: hurt}
