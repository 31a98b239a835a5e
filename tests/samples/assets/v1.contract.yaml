kind: contract
version: 1
product: castle
keys:
  Noise.Distance: {type: number, min: 0, max: 40, default: 40, unit: m, doc: To the nearest noise.}
  Guard.Post: {type: number, min: 0, max: 9}
  Gate.Open: {type: flag, scope: squad}
  Sky: {type: tag, values: [day, night], scope: world}
terms:
  Noise.Distance:
    near: {ramp: [20, 5]}
    mid: {gaussian: [20, 5]}
    far: {points: [[20, 0], [30, 0.8], [40, 1]]}
