kind: brain
version: 2
name: enabled
product: conformance
params: {rude: false}
verbs: [wave, spit, bow]
events: [poke]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    dance: {enabled: false, desire: 1}
    greet: {desire: 0.5, do: {sequence: [wave, {spit: {}, enabled: $rude}, {wait: 100, enabled: false}, bow]}}
    sulk: {desire: 0, dwell: 5}
  edges:
    - {from: greet, to: sulk, on: poke, enabled: $rude}
