kind: scenario
version: 1
product: monster
doc: A fireteam crosses a wolf pack's territory, and wins if anyone gets through.
mode: crossing
map: glade.map
time_limit: 120
squads:
  pack:
    brain: pack.brain.yaml
    difficulty: forest
    spawn: D
    home: T
    territory: 13
    packs: # for each area, the compositions that one is drawn from
      meadow:
        - - {body: elite, role: Elite, genome: alpha, name: Alpha, ward: true}
          - {body: grunt, role: Grunt, genome: brute, name: Brute}
          - {body: grunt, role: Grunt, genome: scout, name: Scout}
          - {body: grunt, role: Grunt, genome: runt, name: Runt}
        - - {body: elite, role: Elite, genome: alpha, name: Alpha, ward: true}
          - {body: grunt, role: Grunt, genome: scout, name: Scout}
          - {body: grunt, role: Grunt, genome: loyal, name: Lupa}
          - {body: grunt, role: Grunt, genome: runt, name: Runt}
      forest:
        - - {body: elite, role: Elite, genome: alpha, name: Alpha, ward: true}
          - {body: grunt, role: Grunt, genome: brute, name: Brute}
          - {body: grunt, role: Grunt, genome: scout, name: Scout}
          - {body: grunt, role: Grunt, genome: loyal, name: Lupa}
          - {body: grunt, role: Grunt, genome: runt, name: Runt}
      deepwood:
        - - {body: elite, role: Elite, genome: alpha, name: Alpha, ward: true}
          - {body: elite, role: Elite, genome: brute, name: Brute}
          - {body: grunt, role: Grunt, genome: scout, name: Scout}
          - {body: grunt, role: Grunt, genome: loyal, name: Lupa}
          - {body: grunt, role: Grunt, genome: runt, name: Runt}
        - - {body: elite, role: Elite, genome: alpha, name: Alpha, ward: true}
          - {body: grunt, role: Grunt, genome: brute, name: Brute}
          - {body: grunt, role: Grunt, genome: scout, name: Scout}
          - {body: grunt, role: Grunt, genome: loyal, name: Lupa}
          - {body: grunt, role: Grunt, genome: runt, name: Runt, count: 2}
  fireteam:
    brain: fireteam.brain.yaml
    spawn: A
    route: 123456G
    goal: G
    members:
      - {body: soldier, name: Eze}
      - {body: soldier, name: Fox}
      - {body: soldier, name: Cruz}
