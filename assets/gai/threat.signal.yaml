kind: signal
version: 1
product: gai
doc: Outlasts the sight of an enemy, and for longer in the cautious.
input: Threat.LOS or Threat.Nearest
gene: caution
tau: [0.4, 3]
