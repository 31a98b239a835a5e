kind: genome
version: 1
product: gai
doc: Charges in, and hits back at whatever hurt it.
genes:
  aggression: 0.95
  caution: 0.1
  teamwork: 0.25
  discipline: 0.15
  mobility: 0.7
  vengeance: 0.85
