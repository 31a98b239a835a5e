kind: brain
version: 2
name: gates
product: conformance
keys:
  Range: {type: number, min: 0, max: 50, default: 50}
  Flee: {type: score}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    wait: {desire: 0.2}
    melee: {desire: 0.5, gate: {enter: Range < 3, exit: Range > 4 or Self.HP < 0.5}}
    flee: {desire: Flee}
