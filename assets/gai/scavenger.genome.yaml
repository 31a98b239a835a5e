kind: genome
version: 1
product: gai
doc: Leaves the others for anything worth taking.
genes:
  aggression: 0.3
  curiosity: 0.7
  teamwork: 0.15
  leadership: 0.15
  discipline: 0.2
  greed: 0.95
