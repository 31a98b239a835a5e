kind: brain
version: 2
name: delay
product: conformance
keys:
  Busy: {type: score}
  Awake: {type: score, default: 1}
  Open: {type: score, default: 1}
  Lag: {type: number, min: 0, max: 9, default: 1}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.3}
    busy: {desire: Busy}
    search: {desire: 0, dwell: 100, gate: Open}
  edges:
    - {from: idle, to: search, on: alarm, when: Awake, delay: 0.4}
    - {from: idle, to: search, on: whisper, delay: $Lag}
