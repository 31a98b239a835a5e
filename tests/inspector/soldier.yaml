# Every way that a level can be settled, in nested and parallel states with edges and trees.
kind: brain
version: 1
name: soldier
product: war
keys:
  Noise.Level: {type: number, min: 0, max: 80, unit: dB}
  Self.Stance: {type: tag, values: [standing, prone]}
  Self.Nerve: {type: number, min: -1, max: 2, default: 1}
  Radio.Up: {type: flag, scope: squad}
  Day.Light: {type: score, scope: world, default: 1}
terms:
  Noise.Level:
    loud: {s: [20, 60]}
    odd: {points: [[0, 0], [30, 1], [30, 0.4], [80, 0]]}
verbs: [crouch, stand, advance, shoot, reload, yell]
genomes:
  bold: {aggression: 0.9, leadership: 0.8}
  wary: {caution: 0.9, patience: 0.2}
difficulties:
  green: {reaction: 0.3, top_k: 2, steepness: 0.6}
  elite: {steepness: 3, aggression: 0.9}
squad:
  select: {margin: 0.1, dwell: 1, interrupt: 0.5}
  states:
    hold: {desire: 0.3, orders: [idle], allow: {listen: 0}}
    attack: {gene: aggression, desire: max(Threat.LOS) and Day.Light is high, demand: Radio.Up, orders: [combat]}
agent:
  select: {policy: best, margin: 0.1, dwell: 0.5, interrupt: 0.4}
  states:
    idle: {desire: Self.Stance is standing and Threat.Focus is not high with 0.3, gene: patience}
    listen:
      desire: [Noise.Level is very loud, Noise.Level is odd with 0.5]
      enter: 0.5
      exit: 0.2
      cooldown: 1
      bias: Self.Nerve
      to: [combat, flee]
    combat:
      gene: aggression
      desire: Threat.LOS
      on_enter: yell
      parallel:
        legs:
          select: {margin: 0.1, policy: softmax, hold: 0.5}
          history: true
          states:
            push: {desire: Self.HP is not low, gene: mobility, do: {repeat: forever, do: {sequence: [advance, {wait: 0.3}]}}}
            cover:
              desire: Self.HP is not high
              wait: true
              states:
                duck: {do: crouch}
                peek: {final: true, do: stand}
              edges:
                - {from: duck, to: peek, after: 0.6}
        gun:
          states:
            fire: {do: shoot}
            load: {do: {wait: 0.4}}
          edges:
            - {from: fire, to: load, when: Pressure.Ammo is high}
            - {from: load, to: fire, on: success}
    flee: {gene: caution, gate: Self.HP < 0.5, urgent: Self.HP is very low, desire: Self.HP is low, wait: true, do: {wait: 0.8}}
    stunned: {desire: 0, dwell: 0.7}
  edges:
    - {from: "*", to: stunned, on: flashbang, priority: 1}
