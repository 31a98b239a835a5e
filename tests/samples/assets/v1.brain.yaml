kind: brain
version: 1
product: castle
name: garrison
doc: Uses every part of version 1. Later releases must go on loading these files unchanged.
contract: v1.contract.yaml
keys:
  Guard.Aim: {type: score, writer: profile, default: 0.5}
terms:
  Self.HP:
    low: {z: [0.2, 0.5]}
signals: {Guard.Unease: v1.signal.yaml}
systems:
  Guard.Pace: v1.system.yaml
  Guard.Nerve: {values: {calm: 0.2, keen: {Self.HP: 0.5, constant: 0.3}}, rules: {calm: 0.5, keen: Threat.LOS}}
broadcasts:
  Peers.Alarm: {send: Threat.LOS, combine: max, within: Guard.Post}
targets:
  foe:
    max: 3
    keys: {Foe.Near: {type: score}}
    count: Foe.Claims
    sums: {Foe.Incoming: Guard.Aim}
    gate: Foe.Incoming < 2
    desire: [Foe.Near, Foe.Claims >= 1 with 0.5]
    margin: 0.1
    dwell: 1
roles:
  point: {fitness: Self.HP, gene: aggression}
  rear: {}
verbs:
  walk: {to: post, speed: $Guard.Pace}
  shoot: [at]
  yell: []
trees: {volley: v1.tree.yaml}
events: [drill]
genes: [thirst]
genomes:
  jumpy: v1.genome.yaml
  calm: {genes: {caution: 0.2}}
difficulties:
  hard: v1.difficulty.yaml
squad:
  cadence: 0.5
  select: {policy: top_k, k: 2, margin: 0.1, temperature: 0.1, hold: 2}
  assign: {margin: 0.2, dwell: 1}
  slots: {rear: rest}
  states:
    watch: {desire: 0.3, orders: [stand], allow: {fight: 0.5}}
    defend:
      desire: max(Threat.LOS) or Gate.Open and Sky is night
      slots: {point: 40%, rear: rest}
      orders: {point: [fight], "*": [fight.legs.cover]}
      allowance: 0.2
      fallback: fight
agent:
  initial: stand
  log: 4
  select: {margin: 0.1, dwell: 0.5, interrupt: 0.4}
  states:
    stand: {gene: thirst, desire: 0.3, smell: Peers.Alarm, bias: Guard.Nerve, do: walk, to: [fight]}
    fight:
      desire: score(foe) or ordered * score(defend)
      demand: Guard.Unease is somewhat high
      urgent: Noise.Distance is very near and Role.Tag is point
      enter: 0.2
      exit: 0.1
      on_enter: yell
      on_exit: [{walk: {to: home, speed: $Guard.Aim}}]
      parallel:
        legs:
          history: true
          select: {dwell: 1}
          states:
            push: {desire: Self.HP is not low}
            cover: {desire: Noise.Distance is mid, use: v1.graph.yaml, with: {delay: 2}, wait: true}
        gun: {states: {fire: {do: {subtree: volley}}}}
    stunned: {desire: 0, dwell: 1.5, cooldown: 3, gate: not active(stunned)}
    shock: {conduit: true, gate: gene(caution)}
  edges:
    - {from: "*", to: shock, on: bang, priority: 1}
    - {from: shock, to: stunned, when: not Self.Armor, threshold: 0.3}
