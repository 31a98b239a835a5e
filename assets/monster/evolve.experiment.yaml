kind: experiment
version: 1
product: monster
doc: Breeds wolves that stop a fireteam at the least cost. Each genome hunts as a pack of clones.
scenario: hunt.scenario.yaml
time_limit: 60
generations: 16
trials: 1
pool: {size: 48, cull: 0.75, alphas: 8, mutation_chance: 0.15, mutation_step: 0.3}
fitness:
  won: 2
  damage_dealt: 0.05
  hp: 4
  deaths: -1
factions:
  pack: {}
exam: {matches: 40, map: monster/marsh}
