kind: brain
version: 1
name: snapshots
product: conformance
verbs: [aim, shoot]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.6}
    fight: {desire: Threat.LOS, do: {sequence: [aim, {wait: 1}, shoot]}}
