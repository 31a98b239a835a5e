kind: signal
version: 1
product: gai
doc: Builds under fire, and more slowly in the disciplined.
input: Pressure.Suppression
gene: discipline
tau: [0.5, 6]
