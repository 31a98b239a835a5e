kind: brain
version: 2
name: offers
product: conformance
keys:
  Self.Position: {type: point}
  Want: {type: tag, values: [nothing, cover, food]}
verbs: {walk: [to]}
targets:
  cover:
    max: 2
    keys: {Cover.Good: {type: score, default: 0.5}}
    desire: Cover.Good
    capacity: 1
  food:
    max: 2
    keys:
      Food.At: {type: point}
      Food.Taste: {type: score, default: 0.5}
      Food.Range: {type: number, min: 0, max: 1000, default: 999, value: "distance(Self.Position, Food.At)"}
    desire: Food.Taste
    gate: Food.Range < 500
    nearest: {from: Self.Position, to: Food.At}
    capacity: 1
    scope: world
  mark:
    keys: {Mark.Good: {type: score, default: 0.5}}
    desire: Mark.Good
    capacity: 1
agent:
  cadence: 0
  select: {margin: 0.05}
  states:
    idle: {desire: 0.2}
    hide: {desire: Want is cover, uses: cover}
    eat: {desire: Want is food, uses: food, do: {walk: $Food.At}}
