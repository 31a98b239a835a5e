kind: brain
version: 2
name: hamlet
product: test
params: {sleepy: 0.5}
keys:
  At: {type: point}
  Tired: {type: score, writer: brain, rate: 0.1}
  Naps: {type: number, min: 0, max: 99, writer: brain}
  Camp: {type: point, scope: squad, writer: brain}
  Well: {type: point, scope: world, default: [1, 2, 3]}
  Far: {type: number, min: 0, max: 99, value: "distance(At, Well)"}
targets:
  bed:
    keys: {Bed.At: {type: point}, Bed.Soft: {type: score, default: 0.5}}
    desire: Bed.Soft
    capacity: 1
    scope: world
verbs: {walk: [to], lie_on: [bed]}
replicated: [walk]
agent:
  cadence: 0
  select: {margin: 0.05}
  states:
    idle: {desire: 0.2, do: {walk: $Camp}}
    sleep:
      desire: Tired > $sleepy
      uses: bed
      do: {sequence: [{walk: $Bed.At}, {lie_on: $bed}, {set: {Tired: 0}}, {add: {Naps: 1}}]}
