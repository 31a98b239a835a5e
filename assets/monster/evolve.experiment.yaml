kind: experiment
version: 1
product: monster
doc: Breeds wolves that stop a fireteam. Five genomes hunt together, and each is judged on its own deeds and the pack's.
scenario: hunt.scenario.yaml
time_limit: 60
generations: 25
trials: 2
pool: {size: 20, cull: 0.6, alphas: 3, mutation_chance: 0.3, mutation_step: 0.3}
fitness:
  won: 3
  damage_dealt: 0.05
  kills: 1
  deaths: -0.5
factions:
  pack: {mix: 5}
exam: {matches: 40, map: monster/marsh}
