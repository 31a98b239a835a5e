kind: brain
version: 2
name: leader
product: conformance
keys:
  Grenades: {type: number, min: 0, max: 3, default: 1, scope: squad, writer: brain}
verbs: [throw]
squad: leader
agent:
  states:
    attack: {do: {sequence: [{condition: Grenades > 0}, {add: {Grenades: -1}}, throw]}}
