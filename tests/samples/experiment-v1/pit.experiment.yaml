kind: experiment
version: 1
product: test
scenario: pit.scenario.yaml
generations: 3
trials: 1
pool: {size: 4}
fitness: {damage_dealt: 0.1, deaths: -1}
factions:
  red: {mix: 2, pool: {transfer: 0.5}}
  blue: {mix: 2}
exam: {matches: 4}
