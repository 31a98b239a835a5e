kind: brain
version: 2
name: sentry
product: castle
params: {calm: 0.2}
keys: {Enemy.Position: {type: point}}
roles: [point]
verbs: {walk: [to], shoot: []}
genomes: {rookie: {aggression: 0.3}}
difficulties: {hard: {steepness: 2}}
targets:
  post: {keys: {Post.View: {type: score, default: 0.5}}, desire: Post.View}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: $calm}
    attack: {desire: Threat.LOS, do: {repeat: forever, do: {sequence: [{walk: $Enemy.Position}, shoot]}}}
    stunned: {desire: 0, dwell: 1}
  edges:
    - {from: "*", to: stunned, on: bang}
