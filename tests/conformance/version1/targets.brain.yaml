kind: brain
version: 1
name: targets
product: conformance
keys: {Damage: {type: number, min: 0, max: 100, default: 30}}
verbs: {shoot: [at]}
targets:
  foe:
    max: 4
    keys:
      Foe.Near: {type: score}
      Foe.HP: {type: number, min: 0, max: 100, default: 100}
    count: Foe.Claims
    sums: {Foe.Incoming: Damage}
    gate: Foe.Incoming < Foe.HP
    desire: Foe.Near
    margin: 0.2
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    rest: {desire: 0.1}
    fire: {desire: score(foe), do: {shoot: $foe}}
