kind: brain
version: 2
name: limit
product: conformance
params: {places: 2}
keys:
  Melee: {type: score}
  Duel: {type: score}
  Flee: {type: score}
  Duels: {type: number, min: 0, max: 9, default: 1, scope: squad}
difficulties: {slow: {reaction: 0.5}}
agent:
  cadence: 0
  select: {margin: 0.05}
  states:
    wait: {desire: 0.2}
    melee: {desire: Melee, limit: $places}
    duel: {desire: Duel, limit: $Duels}
    flee: {desire: Flee}
    shove: {desire: 0, urgent: Threat.Nearest, limit: 1}
  edges:
    - {from: wait, to: melee, on: charge}
