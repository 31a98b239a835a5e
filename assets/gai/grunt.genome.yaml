kind: genome
version: 1
product: gai
doc: Follows orders.
genes:
  aggression: 0.6
  curiosity: 0.25
  teamwork: 0.9
  leadership: 0.2
  discipline: 0.75
