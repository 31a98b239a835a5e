kind: brain
version: 1
name: snapshots
product: conformance
signals:
  Fear: {input: Threat.LOS, tau: 1}
verbs: [aim, shoot]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.3}
    fight: {desire: Threat.LOS, do: {sequence: [aim, {wait: 1}, shoot]}}
    stunned: {desire: 0, dwell: 5}
  edges:
    - {from: "*", to: stunned, on: flash}
