kind: brain
version: 1
name: ghost
product: camp
keys:
  Night: {type: score, scope: world}
  Moon: {type: score, scope: world}
verbs: [wail]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    fade: {desire: 0.3}
    haunt: {desire: Moon and Night, do: wail}
