kind: brain
version: 2
name: dog
product: park
params: {pace: 2}
keys:
  Ball.At: {type: point}
  Ball.Seen: {type: flag}
  Mood: {type: tag, values: [calm, wild]}
  Wind: {type: point, scope: world}
genomes:
  alpha: {leadership: 0.9}
targets:
  toy:
    keys: {Toy.At: {type: point}, Toy.Fun: {type: score}}
    desire: Toy.Fun
verbs: {run: [to, speed], bark: []}
agent:
  select: {margin: 0.1}
  states:
    rest: {desire: 0.3}
    fetch: {desire: Ball.Seen, do: {sequence: [{run: {to: $Ball.At, speed: $pace}}, bark, {wait: 100}]}}
