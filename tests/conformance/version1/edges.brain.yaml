kind: brain
version: 1
name: edges
product: conformance
keys: {Go: {type: score}, Open: {type: score, default: 1}, Left: {type: score}}
verbs: [work, hello, bye]
events: [unheard]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    job:
      desire: 0.5
      states:
        start: {}
        timed: {}
        busy: {do: work, on_enter: hello, on_exit: bye}
        won: {}
        lost: {}
        gated: {gate: Open}
        fork: {conduit: true}
      edges:
        - {from: start, to: timed, on: first}
        - {from: timed, to: won, on: second}
        - {from: timed, to: start, after: 1}
        - {from: start, to: busy, when: Go, threshold: 0.7}
        - {from: busy, to: won, on: success}
        - {from: busy, to: lost, on: failure}
        - {from: start, to: gated, on: knock}
        - {from: start, to: lost, on: both}
        - {from: start, to: won, on: both, priority: 1}
        - {from: start, to: fork, on: choose}
        - {from: fork, to: won, when: Left}
    stunned: {desire: 0, dwell: 1}
    panic: {desire: 0, urgent: Threat.LOS}
  edges:
    - {from: "*", to: stunned, on: flash}
