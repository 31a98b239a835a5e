kind: brain
version: 1
name: trees
product: conformance
keys:
  Do: {type: tag, values: [rest, in_turn, either, race, both, timed, thrice, retry, cooled, upside, reads]}
  A: {type: score}
verbs: {a: [], b: [], c: [], aim: {spread: 0, at: head}}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    rest: {desire: Do is rest}
    in_turn: {desire: Do is in_turn, do: {sequence: [a, {wait: 0.5}, b]}}
    either: {desire: Do is either, do: {selector: [{sequence: [{condition: A}, a]}, b, c]}}
    race: {desire: Do is race, do: {sequence: [{parallel: [a, b], need: any}, c]}}
    both: {desire: Do is both, do: {sequence: [{parallel: [a, b]}, c]}}
    timed: {desire: Do is timed, do: {selector: [{timeout: 1, do: a}, b]}}
    thrice: {desire: Do is thrice, do: {sequence: [{repeat: 3, do: a}, b]}}
    retry: {desire: Do is retry, do: {sequence: [{repeat: forever, until: success, do: a}, b]}}
    cooled: {desire: Do is cooled, do: {selector: [{cooldown: 2, do: a}, b]}}
    upside: {desire: Do is upside, do: {sequence: [{invert: a}, b]}}
    reads: {desire: Do is reads, do: {aim: $A}}
