kind: scenario
version: 1
product: mp
doc: One against one, to five frags.
mode: deathmatch
map: foundry.map
score_limit: 5
time_limit: 240
overtime: 60
respawn: 1
squads:
  red: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot}]}
  blue: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot}]}
