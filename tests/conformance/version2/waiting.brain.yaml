kind: brain
version: 2
name: waiting
product: conformance
keys: {Open: {type: score, default: 1}, Panic: {type: score}, Bored: {type: score}}
difficulties: {slow: {reaction: 0.5}}
verbs: [roll]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    stand: {desire: 0.3}
    move:
      desire: Threat.LOS
      gate: Open
      states: {walk: {}, dodge: {wait: true, do: roll}}
      edges:
        - {from: walk, to: dodge, on: shot_at}
        - {from: dodge, to: walk, on: success}
    panic: {desire: 0, urgent: Panic}
    stunned: {desire: 0, dwell: 5}
  edges:
    - {from: move, to: stunned, on: flash}
    - {from: move, to: stunned, when: Bored}
