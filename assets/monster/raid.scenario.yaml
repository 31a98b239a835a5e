kind: scenario
version: 1
product: monster
doc: A fireteam raids a lair. It must kill the boss and reach the hoard.
mode: raid
map: lair.map
time_limit: 150
holder: pack
squads:
  pack:
    brain: pack.brain.yaml
    difficulty: forest
    spawn: D
    home: L
    territory: 14
    packs: # for each area, the compositions that one is drawn from
      meadow:
        - - {body: boss, role: Boss, genome: alpha, name: Warg, ward: true}
          - {body: elite, role: Elite, genome: loyal, name: Guard}
          - {body: grunt, role: Grunt, genome: brute, name: Whelp, count: 2}
      forest:
        - - {body: boss, role: Boss, genome: alpha, name: Warg, ward: true}
          - {body: elite, role: Elite, genome: loyal, name: Guard, count: 2}
          - {body: grunt, role: Grunt, genome: brute, name: Whelp, count: 2}
      deepwood:
        - - {body: boss, role: Boss, genome: alpha, name: Warg, ward: true}
          - {body: elite, role: Elite, genome: loyal, name: Guard, count: 2}
          - {body: grunt, role: Grunt, genome: brute, name: Whelp, count: 4}
  fireteam:
    brain: fireteam.brain.yaml
    spawn: A
    route: 1234LG
    goal: G
    members:
      - {body: soldier, name: Eze}
      - {body: soldier, name: Fox}
      - {body: soldier, name: Cruz}
      - {body: soldier, name: Dunn}
