kind: brain
version: 2
name: rates
product: conformance
keys:
  Hunger: {type: score, writer: brain, rate: 0.1}
  Stamina: {type: number, min: 0, max: 10, default: 10, writer: brain, rate: 1 - 3 * Threat.LOS}
  Supplies: {type: number, min: 0, max: 100, default: 100, scope: squad, writer: brain, rate: -2}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    eat: {desire: Hunger > 0.45}
