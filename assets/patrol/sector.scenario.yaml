kind: scenario
version: 1
product: patrol
doc: A thief makes for a depot's vault as night falls. Two sectors of guards win by stopping him.
mode: crossing
map: depot.map
time_limit: 90
holder: guards
clock: {start: 20, hour: 8}
squads:
  yard:
    team: guards
    brain: guard.brain.yaml
    difficulty: watchful
    spawn: W
    home: W
    members:
      - {body: guard, genome: sergeant, post: P, route: "1234"}
      - {body: guard, genome: rookie, post: W, route: "3412"}
  vault:
    team: guards
    brain: guard.brain.yaml
    difficulty: elite
    spawn: E
    home: E
    members:
      - {body: guard, genome: sergeant, post: Q, route: "5678"}
      - {body: guard, genome: rookie, post: E, route: "7856"}
  thief:
    brain: intruder.brain.yaml
    spawn: I
    route: JKLMOG
    goal: G
    members: [{body: intruder, role: thief}]
beats:
  - {at: 1, event: break_time, to: vault, tell: The kettle boils in the vault.}
  - {reached: L, by: thief, noise: N, tell: A stack of crates topples by the yard gate.}
  - {at: 10, every: 60, event: siren, to: yard, tell: The siren sounds for a drill.}
