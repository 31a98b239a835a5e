kind: brain
version: 2
name: boss
product: conformance
keys:
  Shells: {type: number, min: 0, max: 9, default: 9, writer: brain}
roles: [chief]
agent:
  states:
    fight:
      states:
        one: {}
        enraged: {}
      edges:
        - {from: one, to: enraged, on: hurt}
