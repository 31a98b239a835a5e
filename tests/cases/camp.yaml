# Every feature of version 2 in one brain, for the tests that play any brain at random.
kind: brain
version: 2
name: camp
product: test

params:
  flee_at: {value: 0.3, tune: [0.1, 0.6]}
  gate_post: [4, 4]

keys:
  Hour: {type: number, min: 0, max: 24, scope: world}
  Night: {type: flag, scope: world, value: Hour < 5 or Hour > 21}
  Self.Position: {type: point}
  Enemy.Position: {type: point}
  Range: {type: number, min: 0, max: 50, value: "distance(Self.Position, Enemy.Position)"}
  InDanger: {type: score, value: Self.HP < $flee_at and Threat.LOS}
  LastSeen: {type: point, value: Enemy.Position, while: Threat.LOS}
  Hunger: {type: score, writer: brain, rate: 0.1 + 0.2 * gene(aggression)}
  Mood: {type: tag, values: [calm, angry], writer: brain}
  Grenades: {type: number, min: 0, max: 9, default: 3, scope: squad, writer: brain, rate: 0.5}
  Attackers: {type: number, min: 0, max: 3, default: 2, scope: squad}
  Alarm.At: {type: point, scope: squad, writer: brain}
  Closest: {type: number, min: 0, max: 50, scope: squad, value: min(Range)}

signals:
  Suspicion: {input: Threat.LOS, rise: 0.3, fall: 2}

roles: [guard, cook]
events: [noise]
verbs: {walk: [to], throw: [at], lie_on: [bed], eat: [what], strike: [], shout: [], rally: [at]}

difficulties:
  slow: {reaction: 0.2}

targets:
  bed:
    max: 3
    keys:
      Bed.At: {type: point}
      Bed.Comfort: {type: score}
      Bed.Far: {type: number, min: 0, max: 50, value: "distance(Self.Position, Bed.At)"}
    desire: 0.2 + 0.6 * Bed.Comfort - Bed.Far / 200
    margin: 0.2
    capacity: 1
    scope: world
    nearest: {from: Self.Position, to: Bed.At}
  food:
    keys:
      Food.Left: {type: number, min: 0, max: 3}
      Food.Taste: {type: score}
    desire: Food.Taste / (1 + Food.Eaters + Food.Wanted)
    capacity: Food.Left
    count: Food.Eaters
    sums: {Food.Wanted: Hunger}

squad:
  slots: {cook: 1, guard: rest}
  select: {margin: 0.1}
  states:
    live: {desire: 0.4}
    defend:
      desire: since(max(Suspicion) > 0.6) < 1
      gate: {enter: Closest < 10, exit: Closest > 14}
      on_enter: [{send: alarm, to: squad}]
      orders: {guard: fight}
      do: {repeat: forever, do: {sequence: [{rally: $Alarm.At}, {add: {Grenades: 1}}]}}

agent:
  select: {margin: 0.05}
  states:
    idle:
      desire: 0.2
      do: {repeat: forever, do: {sequence: [{wait: [0.1, 0.5]}, {walk: $gate_post}]}}
    search:
      desire: (since(Threat.LOS) < 2 and not Threat.LOS) * 0.5
      do: {repeat: forever, do: {walk: $LastSeen}}
    fight:
      desire: Suspicion and not InDanger
      limit: $Attackers
      on_enter: [{set: {Alarm.At: Enemy.Position, Mood: angry}}, {send: alarm, to: squad}]
      on_exit: [{set: {Mood: calm}}, {send: noise}]
      select: {margin: 0.05}
      states:
        melee:
          desire: 0.5
          do: {while: Threat.LOS, do: {repeat: forever, do: {random: [strike, shout], weights: [3, Hunger]}}}
        grenade:
          desire: Grenades >= 1 and Range > 4
          cooldown: {seconds: 0.6, scope: squad}
          wait: true
          do:
            sequence:
              - {condition: "Grenades >= 1 and mean(Mood is angry) > 0"}
              - {add: {Grenades: -1}}
              - {throw: $LastSeen}
      edges:
        - {from: grenade, to: melee, on: success}
        - {from: grenade, to: melee, on: failure, delay: 0.1}
    eat:
      desire: Hunger
      uses: food
      limit: 3
      do: {repeat: forever, do: {sequence: [{eat: $food}, {add: {Hunger: -0.5}}]}}
    sleep:
      was: nap
      desire: 0.6 * score(bed) + 0.4 * Night
      uses: bed
      on_enter: [{walk: $Bed.At}]
      do: {repeat: forever, do: {lie_on: $bed}}
  edges:
    - {from: idle, to: search, on: alarm, delay: 0.2}
    - {from: search, to: sleep, on: noise}
