kind: brain
version: 2
name: uses
product: conformance
keys: {Tired: {type: score}}
difficulties: {slow: {reaction: 0.5}}
verbs: {lie_on: [bed]}
targets:
  bed:
    keys:
      Bed.Comfort: {type: score, default: 0.5}
      Bed.Places: {type: number, min: 0, max: 9, default: 1}
    desire: Bed.Comfort
    capacity: Bed.Places
    count: Bed.Claims
    scope: world
    margin: 0.2
agent:
  cadence: 0
  select: {margin: 0.05}
  states:
    idle: {desire: 0.2}
    sleep: {desire: Tired, uses: bed, do: {lie_on: $bed}}
