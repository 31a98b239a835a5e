kind: brain
version: 2
name: nodes
product: conformance
keys:
  Do: {type: tag, values: [guarded, weighted, even, keyed, pause, tally]}
  A: {type: score}
  B: {type: score}
  Heads: {type: number, min: 0, max: 9999, writer: brain}
verbs: [a, b, c]
agent:
  cadence: 100
  select: {margin: 0.1}
  states:
    guarded: {desire: Do is guarded, do: {selector: [{sequence: [{while: A, do: a}, b]}, c]}}
    weighted:
      desire: Do is weighted
      states:
        toss: {do: {random: [{condition: 1}, {condition: 0}], weights: [3, 1]}}
        heads: {}
      edges: [{from: toss, to: heads, on: success}]
    even:
      desire: Do is even
      states:
        toss: {do: {random: [{condition: 1}, {condition: 0}]}}
        heads: {}
      edges: [{from: toss, to: heads, on: success}]
    keyed: {desire: Do is keyed, do: {selector: [{random: [a, b], weights: [$A, $B]}, c]}}
    pause:
      desire: Do is pause
      states:
        waiting: {do: {wait: [1, 3]}}
        over: {}
      edges: [{from: waiting, to: over, on: success}]
    tally: {desire: Do is tally, do: {repeat: forever, do: {random: [{add: {Heads: 1}}, {condition: 1}]}}}
