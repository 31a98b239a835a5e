kind: brain
version: 1
name: selection
product: conformance
keys: {A: {type: score}, B: {type: score}, C: {type: score}, D: {type: score}, Open: {type: score, default: 1}, Panic: {type: score}}
difficulties: {slow: {reaction: 0.5}}
agent:
  cadence: 0
  initial: idle
  select: {margin: 0.1}
  states:
    a: {desire: A}
    b: {desire: B, gate: Open}
    idle: {desire: 0}
    dwells: {desire: C, dwell: 1, interrupt: 0.5}
    picky: {desire: D, enter: 0.6, exit: 0.3, cooldown: 1}
    panic: {desire: 0, urgent: Panic}
