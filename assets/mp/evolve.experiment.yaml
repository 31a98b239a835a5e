kind: experiment
version: 1
product: mp
doc: Two teams of bots evolve against each other in short rounds of team deathmatch.
scenario: tdm.scenario.yaml
time_limit: 40
generations: 25
trials: 2
pool: {size: 16, cull: 0.6, alphas: 3, mutation_chance: 0.3, mutation_step: 0.3}
fitness:
  kills: 1
  damage_dealt: 0.01
  deaths: -1
  won: 1
factions:
  red: {mix: 4}
  blue: {mix: 4}
exam: {matches: 40, map: mp/canal}
