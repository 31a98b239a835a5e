kind: genome
version: 1
product: gai
doc: Holds its ground.
genes:
  curiosity: 0.15
  patience: 0.9
  discipline: 0.85
  mobility: 0.1
  territoriality: 0.95
