kind: scenario
version: 1
product: mp
doc: Four bots, each for itself, to ten frags.
mode: deathmatch
map: foundry.map
score_limit: 10
time_limit: 240
overtime: 60
respawn: 2
squads:
  red: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot, genome: rusher}]}
  blue: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot, genome: anchor}]}
  green: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot, genome: scavenger}]}
  gold: {brain: bot.brain.yaml, difficulty: adept, spawn: AB, members: [{body: bot}]}
