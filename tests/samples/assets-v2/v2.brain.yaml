kind: brain
version: 2
name: watch
product: castle
params:
  flee_at: {value: 0.3, tune: [0.1, 0.6]}
  post: [10, 4]
  brave: true
contract: v2.contract.yaml
keys:
  Range: {type: number, min: 0, max: 50, value: "distance(Self.At, Enemy.At)"}
  InDanger: {type: score, value: Self.HP < $flee_at and Threat.LOS}
  LastSeen: {type: point, value: Enemy.At, while: Threat.LOS}
  Grenades: {type: number, min: 0, max: 3, default: 2, writer: brain, was: Bombs}
  Hunger: {type: score, writer: brain, rate: 0.01 * (1 + gene(greed))}
  Mood: {type: tag, values: [calm, angry], writer: brain}
  Alarm.At: {type: point, scope: squad, writer: brain, default: $post}
  Nearest: {type: number, min: 0, max: 50, scope: squad, value: min(Range)}
  Night: {type: flag, scope: world, value: abs(Hour - 12) > 8}
signals: {Suspicion: v2.signal.yaml}
systems: {Haste: v2.system.yaml}
genomes: {jumpy: v2.genome.yaml}
difficulties: {hard: v2.difficulty.yaml}
roles: {point: {fitness: Self.HP - Hunger, was: front}, rear: {}}
targets:
  bed:
    was: bunk
    max: 2
    keys:
      Bed.At: {type: point}
      Bed.Places: {type: number, min: 0, max: 4, default: 1}
      Bed.Way: {type: number, min: 0, max: 100, value: "distance(Self.At, Bed.At)"}
    desire: 1 - Bed.Way / 200
    capacity: Bed.Places
    scope: world
    nearest: {from: Self.At, to: Bed.At}
verbs: {walk: {to: $post, speed: 1}, throw: [at], lie_on: [bed], strike: [], shout: []}
trees: {brawl: v2.tree.yaml}
squad:
  select: {margin: 0.1}
  slots: {point: 1, rear: rest}
  states:
    rest: {desire: 0.4, orders: [sleep, dance]}
    fight: {desire: since(Nearest < 10) < 5, orders: {point: melee}, on_enter: {send: alarm, to: squad}}
agent:
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2, do: {repeat: forever, do: {sequence: [walk, {wait: [1, 3]}]}}}
    search: {desire: since(Threat.LOS) < 20 and Suspicion is not low, use: v2.graph.yaml, with: {place: $LastSeen}}
    melee:
      enabled: $brave
      desire: not InDanger and Role.Tag is point
      gate: {enter: Range < 3, exit: Range > 4}
      limit: $Attackers
      on_enter: [{set: {Alarm.At: Enemy.At, Mood: angry}}, {send: alarm, to: squad}]
      on_exit: {set: {Mood: calm}}
      do: {subtree: brawl}
    grenade:
      desire: Grenades > 0 and Range > 8 and Mood is angry
      cooldown: {seconds: 6, scope: squad}
      do: {sequence: [{throw: $Alarm.At}, {add: {Grenades: -1}}]}
    sleep: {was: nap, desire: "0.6 * score(bed) + 0.4 * max(Night, Hunger)", uses: bed, do: {lie_on: $bed}}
    dance: {enabled: false, desire: 1}
  edges:
    - {from: [idle, dance], to: search, on: alarm, delay: 0.4}
    - {from: [grenade, sleep], to: idle, on: success}
    - {from: melee, to: idle, on: failure}
