kind: system
version: 1
product: castle
min: 0
max: 6
unit: m/s
method: bisector
samples: 21
inputs:
  Wind: {min: 0, max: 30, terms: {strong: {ramp: [5, 20]}}}
terms:
  slow: {triangle: [0, 1, 3]}
  fast: {triangle: [2, 5, 6]}
rules:
  slow: [Self.HP is low, Wind is strong]
  fast: Threat.LOS
