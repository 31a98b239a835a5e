# Uses all that version 2 adds to a world's state.
kind: brain
version: 2
name: outpost
product: test
params:
  reach: 6
  home: [1, 2]
keys:
  Beacon: {type: point, scope: world}
  Day.Light: {type: score, scope: world, default: 0.5}
  Self.At: {type: point}
  Enemy.At: {type: point}
  Range: {type: number, min: 0, max: 50, value: "distance(Self.At, Enemy.At)"}
  LastSeen: {type: point, value: Enemy.At, while: Threat.LOS}
  Grenades: {type: number, min: 0, max: 3, default: 2, writer: brain}
  Hunger: {type: score, writer: brain, rate: 0.2}
  Mood: {type: tag, values: [calm, cross], writer: brain}
  Alarm.At: {type: point, scope: squad, writer: brain}
  Stock: {type: number, min: 0, max: 99, default: 40, scope: squad, writer: brain}
signals:
  Suspicion: {input: Threat.LOS, rise: 0.5, fall: 3}
roles:
  scout: {fitness: Self.HP}
  porter: {}
events: [alarm, flash]
targets:
  bed:
    max: 3
    keys:
      Bed.At: {type: point}
      Bed.Comfort: {type: score, default: 0.5}
    desire: Bed.Comfort
    capacity: 1
    scope: world
    nearest: {from: Self.At, to: Bed.At}
  food:
    max: 4
    keys:
      Food.Left: {type: number, min: 0, max: 9, default: 2}
      Food.Kind: {type: tag, values: [bread, soup]}
    count: Food.Claims
    desire: Food.Left / 9
    capacity: Food.Left
verbs: {walk: [to], throw: [at], lie_on: [bed], eat: [food], strike: [], shout: [as], wave: []}
squad:
  select: {margin: 0.1}
  states:
    rest: {desire: 0.4, slots: {scout: 1, porter: rest}}
    rouse:
      desire: since(max(Threat.LOS) > 0.7) < 0.6
      slots: {scout: 2, porter: rest}
      do: {repeat: forever, do: {sequence: [{add: {Stock: -1}}, {wait: [0.2, 0.6]}]}}
  edges:
    - {from: rest, to: rouse, on: alarm, delay: 0.3}
agent:
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2, do: {repeat: forever, do: {sequence: [{wait: [0.1, 0.5]}, {walk: $home}]}}}
    search:
      desire: since(Threat.LOS) < 1.5 and not Threat.LOS with 0.5
      do: {repeat: forever, do: {walk: $LastSeen}}
    fight:
      gate: {enter: Range < $reach, exit: Range > $reach + 2}
      desire: Suspicion
      limit: 2
      on_enter: [{set: {Alarm.At: Enemy.At, Mood: cross}}, {send: alarm, to: squad}]
      states:
        close:
          do: {while: Threat.LOS, do: {repeat: forever, do: {random: [strike, {shout: $Mood}], weights: [3, 1]}}}
        recover: {on_enter: {shout: $Role.Tag}, wait: true, do: {wait: 0.4}}
      edges:
        - {from: close, to: recover, on: failure}
        - {from: recover, to: close, on: success}
    grenade:
      desire: Grenades > 0 and Range > 8 and Threat.LOS with 0.9
      cooldown: {seconds: 2, scope: squad}
      do: {repeat: forever, do: {sequence: [{throw: $LastSeen}, {add: {Grenades: -1}}]}}
    eat:
      desire: Hunger
      uses: food
      do: {repeat: forever, do: {sequence: [{eat: $food}, {set: {Hunger: 0}}]}}
    sleep:
      desire: 0.8 * score(bed) * (1 - Day.Light)
      uses: bed
      cooldown: 0.5
      on_enter: {walk: $Bed.At}
      on_exit: wave
      do: {repeat: forever, do: {lie_on: $bed}}
    dazed: {desire: 0, dwell: 0.3}
  edges:
    - {from: idle, to: search, on: alarm, delay: 0.4}
    - {from: "*", to: dazed, on: flash, delay: 0.25}
