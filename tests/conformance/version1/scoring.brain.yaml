kind: brain
version: 1
name: scoring
product: conformance
keys:
  Enemy.Distance: {type: number, min: 0, max: 50, default: 50}
terms:
  Enemy.Distance: {near: {ramp: [30, 10]}}
signals:
  Fear: {input: Threat.Nearest, tau: 1}
genomes:
  bold: {aggression: 0.8, caution: 0.4, teamwork: 0.6}
difficulties:
  default: {steepness: 2, aggression: 0.7}
squad:
  select: {margin: 0.1}
  states:
    guard: {desire: 0.3, orders: [hold]}
    assault: {desire: max(Threat.LOS), orders: [attack], allow: {hide: 0.5}}
agent:
  select: {policy: best, margin: 0.1}
  states:
    hold: {desire: 0.5}
    attack: {gene: aggression, desire: Threat.LOS is high and Enemy.Distance is near}
    hide: {gene: caution, desire: Self.HP is low}
