kind: brain
version: 1
name: sentry
product: camp
keys:
  Night: {type: score, scope: world}
verbs: [walk, shoot]
difficulties:
  slow: {reaction: 0.5}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    stand: {desire: 0.3, do: {sequence: [{wait: 1}, walk]}}
    fight: {desire: Threat.LOS, do: shoot}
    dazed: {desire: 0, dwell: 5}
  edges: [{from: "*", to: dazed, on: bang}]
