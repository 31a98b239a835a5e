kind: scenario
version: 1
product: test
mode: deathmatch
map: |
  ########
  #A....B#
  #A....B#
  ########
time_limit: 5
respawn: 0.5
squads:
  red: {brain: duellist.brain.yaml, spawn: A, members: [{body: bot, count: 2}]}
  blue: {brain: duellist.brain.yaml, spawn: B, members: [{body: bot, count: 2}]}
