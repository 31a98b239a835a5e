kind: genome
version: 1
product: gai
doc: Leads its squad, and keeps to the plan.
genes:
  caution: 0.6
  patience: 0.7
  teamwork: 0.8
  leadership: 0.95
  discipline: 0.85
