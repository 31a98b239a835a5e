kind: brain
version: 2
name: villager
product: village
doc: >
  A squad is a household, which keeps the hours. Each villager has needs that grow, and weighs what the village's
  objects advertise against them. The game writes two keys, offers the objects to the whole world and carries out five verbs.

params:
  day: 240  # seconds

keys:
  Self.Position: {type: point, doc: In metres.}
  Clock.Hour: {type: number, min: 0, max: 24, scope: world}
  Home.Hour: {type: number, min: 0, max: 24, scope: squad, value: Clock.Hour + 1.5 - 3 * gene(lateness)}
  InBed: {type: flag, value: "active(sleep) and distance(Self.Position, Bed.At) < 0.1"}
  AtEase: {type: flag, value: "active(relax) and distance(Self.Position, Pastime.At) < 0.1"}

  # Needs grow by the day, and fall while an object is in use. A villager starves if its hunger reaches 1.
  Hunger: {type: score, default: 0.3, writer: brain, rate: (0.7 + 0.6 * gene(greed)) / $day}
  Fatigue: {type: score, writer: brain, rate: (0.8 - 4 * InBed * Bed.Rests - 4 * AtEase * Pastime.Rests) / $day}
  Boredom:
    type: score
    writer: brain
    rate: (0.4 + gene(curiosity) - 8 * AtEase * Pastime.Cheers - InBed * (0.4 + Bed.Cheers)) / $day

terms:
  Home.Hour:
    night: {points: [[5, 1], [6, 0], [21, 0], [22, 1]]}
    working: {trapezoid: [7, 8, 16, 17]}

genes: [lateness]
genomes:
  lark: {lateness: 0.1, greed: 0.3, curiosity: 0.2}
  owl: {lateness: 0.9, greed: 0.5, curiosity: 0.7}
  glutton: {lateness: 0.6, greed: 1, curiosity: 0.4}
  idler: {lateness: 0.7, greed: 0.7, curiosity: 1}
  drudge: {lateness: 0.3, greed: 0.1, curiosity: 0}
  rover: {lateness: 0.4, greed: 0.4, curiosity: 0.8}
  miser: {lateness: 0.2, greed: 0, curiosity: 0.5}

verbs:
  walk: [to]          # succeeds on arrival
  eat: [food]         # takes one portion, and fails if none is left
  sleep: [bed]        # these three go on until they are cancelled
  enjoy: [pastime]
  work: [job]

# Each kind of object is a target of its own, so that the nearest few always include some food, however far it is.
# A desire is what the object would do for this villager's needs, and is halved at a distance of 30 m.
targets:
  food:
    keys:
      Food.At: {type: point}
      Food.Room: {type: number, min: 0, max: 100}
      Food.Fills: {type: score}
      Food.Rests: {type: score}
      Food.Cheers: {type: score}
    count: Food.Guests
    gate: active(eat) or Food.Guests < Food.Room * Hunger  # the last seats are for the hungriest
    desire: >
      (0.1 + Hunger * Food.Fills + Fatigue * Food.Rests + Boredom * Food.Cheers)
      / (1 + distance(Self.Position, Food.At) / 30)
    nearest: {from: Self.Position, to: Food.At}
    max: 4
    margin: 0.2
    capacity: Food.Room
    scope: world
  pastime:
    keys:
      Pastime.At: {type: point}
      Pastime.Room: {type: number, min: 0, max: 100}
      Pastime.Rests: {type: score}
      Pastime.Cheers: {type: score}
    desire: >
      (0.1 + Fatigue * Pastime.Rests + Boredom * Pastime.Cheers) / (1 + distance(Self.Position, Pastime.At) / 30)
    nearest: {from: Self.Position, to: Pastime.At}
    max: 4
    margin: 0.2
    capacity: Pastime.Room
    scope: world
  bed:
    keys:
      Bed.At: {type: point}
      Bed.Rests: {type: score}
      Bed.Cheers: {type: score}
    desire: (0.1 + Fatigue * Bed.Rests + Boredom * Bed.Cheers) / (1 + distance(Self.Position, Bed.At) / 30)
    nearest: {from: Self.Position, to: Bed.At}
    max: 6
    margin: 0.3
    capacity: 1
    scope: world
  job:
    keys:
      Job.At: {type: point}
      Job.Room: {type: number, min: 0, max: 100}
    desire: 1 / (1 + distance(Self.Position, Job.At) / 30)
    nearest: {from: Self.Position, to: Job.At}
    max: 2
    margin: 0.3
    capacity: Job.Room
    scope: world

squad:
  cadence: 1
  stagger: true
  select: {margin: 0.1, dwell: 5}
  states:
    leisure: {desire: 0.5}
    labour: {desire: Home.Hour is working}
    night: {desire: Home.Hour is night}

agent:
  cadence: 0.5
  stagger: true
  select: {margin: 0.1}
  states:
    idle: {desire: 0.05}

    eat:
      uses: food
      gate: {enter: Hunger > 0.4, exit: Hunger < 0.3}
      desire: Hunger
      urgent: Hunger > 0.7
      do:
        repeat: forever
        do:
          sequence:
            - walk: $Food.At
            - wait: [3, 5]
            - eat: $food
            - add: {Hunger: -Food.Fills, Fatigue: -Food.Rests, Boredom: -Food.Cheers}

    sleep:
      uses: bed
      desire: [Intent.Primary is night with 0.8, Fatigue > 0.9 with 0.6]
      do: {repeat: forever, do: {sequence: [{walk: $Bed.At}, {sleep: $bed}]}}

    relax:
      uses: pastime
      desire: 0.2 + 0.5 * Boredom
      do: {repeat: forever, do: {sequence: [{walk: $Pastime.At}, {enjoy: $pastime}]}}

    work:
      uses: job
      desire: Intent.Primary is labour with 0.5
      do: {repeat: forever, do: {sequence: [{walk: $Job.At}, {work: $job}]}}
