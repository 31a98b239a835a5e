kind: scenario
version: 1
product: patrol
doc: Guards walk an envoy down a road, past two ambushes.
mode: escort
map: road.map
time_limit: 150
squads:
  escort:
    brain: guard.brain.yaml
    difficulty: watchful
    spawn: A
    rally: "1"
    route: 12345G
    goal: G
    members:
      - {body: envoy, name: Envoy, ward: true}
      - {body: guard, name: Sergeant, genome: sergeant}
      - {body: guard, name: Guard, genome: rookie, count: 3}
  lookouts:
    team: bandits
    brain: intruder.brain.yaml
    spawn: J
    route: "2345"
    members: [{body: intruder, role: bandit, name: Lookout}]
  gang:
    team: bandits
    brain: intruder.brain.yaml
    spawn: L
    route: "4532"
    members: [{body: intruder, role: bandit, name: Bandit, count: 2}]
beats:
  - {reached: "2", by: escort, event: ambush, to: lookouts, tell: A lookout springs from the grass.}
  - {reached: "4", by: escort, event: ambush, to: gang, tell: The gang breaks cover.}
