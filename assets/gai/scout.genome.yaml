kind: genome
version: 1
product: gai
doc: Ranges far, and looks into everything.
genes:
  aggression: 0.3
  caution: 0.6
  curiosity: 0.95
  teamwork: 0.35
  mobility: 0.9
  territoriality: 0.1
