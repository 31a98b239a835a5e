kind: brain
version: 2
name: computed
product: conformance
keys:
  Self.Position: {type: point}
  Enemy.Position: {type: point}
  Home: {type: point, default: [1, 2]}
  Twice: {type: number, min: 0, max: 100, value: Range * 2}
  Range: {type: number, min: 0, max: 50, value: "distance(Self.Position, Enemy.Position)"}
  Height: {type: number, min: -50, max: 50, value: Enemy.Position.z - Self.Position.z}
  Sees: {type: flag, value: Threat.LOS}
  LastSeen: {type: point, value: Enemy.Position, while: Threat.LOS}
  Worst: {type: score, scope: squad, value: min(Self.HP)}
terms:
  Range: {near: {ramp: [10, 0]}}
verbs: {walk: [to]}
agent:
  cadence: 100
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    close: {desire: Range is near and Threat.LOS, do: {walk: $LastSeen}}
