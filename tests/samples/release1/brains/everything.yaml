# Uses every feature that keeps state, for tests of snapshots and determinism.
kind: brain
version: 1
name: everything
product: test
keys:
  A: {type: score}
  B: {type: score}
  Cell: {type: number, min: 0, max: 3}
signals:
  Fear: {input: B, gene: caution, tau: [0.2, 1]}
broadcasts:
  Buzz: {send: A, within: Cell}
verbs: {go: [to], hit: [at], wave: }
roles:
  point: {fitness: A, gene: aggression}
  back: {}
targets:
  foe:
    max: 2
    keys: {Near: {type: score}}
    count: Claims
    sums: {Incoming: A}
    desire: Near
    gate: Claims < 3 and Incoming < 1.5
    margin: 0.1
    dwell: 0.3
difficulties:
  slow: {reaction: 0.3, steepness: 2, top_k: 2}
squad:
  select: {margin: 0.05, hold: 1}
  assign: {dwell: 0.5}
  states:
    press: {gene: aggression, desire: mean(A), slots: {point: 40%, back: rest}, orders: {point: [fight]}, do: wave}
    wait: {desire: max(Fear), allow: {fight: 0.5}}
  edges: [{from: press, to: wait, on: bang}]
agent:
  select: {margin: 0.05, dwell: 0.2, interrupt: 0.4, hold: 0.7}
  states:
    idle: {desire: Buzz is not high with 0.4, do: {repeat: forever, do: {sequence: [{go: $Cell}, {wait: 0.35}]}}}
    fight:
      gene: aggression
      desire: score(foe) and A is somewhat high
      cooldown: 0.4
      on_enter: wave
      on_exit: wave
      parallel:
        legs:
          history: true
          select: {margin: 0.1}
          states: {near: {desire: Near}, far: {desire: Fear, do: {timeout: 0.5, do: {go: 0}}}}
        gun:
          states:
            fire: {do: {selector: [{cooldown: 0.8, do: {hit: $foe}}, {wait: 0.2}]}}
            rest: {}
          edges: [{from: fire, to: rest, on: success}, {from: rest, to: fire, after: 0.3}]
    dazed: {desire: 0, dwell: 0.5}
  edges: [{from: "*", to: dazed, on: bang}]
