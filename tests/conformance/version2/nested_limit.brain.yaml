kind: brain
version: 2
name: nested_limit
product: conformance
keys:
  Fight: {type: score}
  Shoot: {type: score, default: 1}
  Tired: {type: score}
  Chat: {type: score}
  Rush: {type: score}
targets:
  bed: {keys: {Bed.Comfort: {type: score, default: 0.5}}, desire: Bed.Comfort, capacity: 1}
agent:
  cadence: 0.5
  select: {margin: 0.05}
  states:
    idle: {desire: 0.2}
    fight:
      desire: Fight
      history: true
      select: {margin: 0.05}
      states:
        cover: {desire: 0.2}
        shoot: {desire: Shoot, limit: 1}
    sleep: {desire: Tired, uses: bed, limit: 2}
    chat:
      desire: Chat
      select: {policy: softmax, margin: 0.05, hold: 0}
      states:
        listen: {desire: 0.5}
        talk: {desire: 0.6, limit: 1}
    rush: {desire: Rush, limit: 1}
  edges:
    - {from: idle, to: fight.shoot, on: open_fire}
    - {from: idle, to: rush, on: go, delay: 0.2}
    - {from: rush, to: rush, on: again}
