# Has something for each finding of `tfaai analyze`.
kind: brain
version: 1
name: faulty
product: camp
keys:
  Noise: {type: score}
squad:
  select: {margin: 0.1}
  states:
    hold: {desire: 0.5, orders: [creep]}
    push: {desire: max(Threat.LOS), orders: [fight], allow: {fight: 0.5}}
agent:
  select: {policy: best}
  states:
    stand: {desire: [0.6, Noise with 0.2]}
    fight: {desire: Threat.LOS}
    creep: {desire: 0.01}
    sealed: {desire: 0}
    search:
      desire: Noise
      select: {margin: 0.2}
      states:
        near: {desire: Self.HP is high}
        far: {desire: Self.HP is low}
