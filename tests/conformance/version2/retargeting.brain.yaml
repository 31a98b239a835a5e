kind: brain
version: 2
name: retargeting
product: conformance
keys:
  Do: {type: tag, values: [hunt, stalk, point, size_up, eat]}
  Meals: {type: number, min: 0, max: 9, writer: brain}
verbs: {chase: [who], bite: [], crouch: [], point: [at], judge: [nearness], eat: [what]}
targets:
  prey: {keys: {Prey.Near: {type: score, default: 0.8}}, desire: Prey.Near}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    rest: {desire: 0.1}
    hunt: {desire: score(prey) and Do is hunt, do: {sequence: [{chase: $prey}, bite]}}
    stalk: {desire: Do is stalk, do: {sequence: [crouch, {chase: $prey}]}}
    point: {desire: Do is point, on_enter: {point: $prey}, do: crouch}
    size_up: {desire: Do is size_up, do: {judge: $Prey.Near}}
    eat: {desire: Do is eat and Meals < 2, do: {sequence: [{eat: $prey}, {add: {Meals: 1}}]}}
