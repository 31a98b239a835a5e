kind: genome
version: 1
product: gai
doc: Avoids any fight that it can.
genes:
  aggression: 0.1
  caution: 0.95
  leadership: 0.1
  discipline: 0.25
  mobility: 0.7
  vengeance: 0.15
