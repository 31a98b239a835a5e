kind: experiment
version: 1
product: mp
doc: Two lines of bots evolve against each other in short duels.
scenario: duel.scenario.yaml
time_limit: 60
generations: 16
trials: 1
pool: {size: 48, cull: 0.75, alphas: 8, mutation_chance: 0.15, mutation_step: 0.3}
fitness:
  kills: 1
  deaths: -1
  pickups: 0.3
  damage_dealt: 0.005
factions:
  red: {}
  blue: {}
exam: {matches: 40, map: mp/cistern}
