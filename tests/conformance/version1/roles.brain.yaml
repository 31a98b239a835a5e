kind: brain
version: 1
name: roles
product: conformance
keys: {Fit: {type: score, default: 0.5}, Retreat: {type: score, scope: squad}}
roles:
  point: {fitness: Fit}
  support: {}
squad:
  cadence: 0
  select: {margin: 0.1}
  assign: {margin: 0.2}
  states:
    assault: {desire: 0.5, slots: {point: 1, support: rest}, orders: {point: [advance], support: [cover]}}
    retreat: {desire: Retreat, slots: {point: 50%}, orders: [cover], allowance: 0, fallback: cover}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    advance: {desire: 0.5}
    cover: {desire: 0.5}
