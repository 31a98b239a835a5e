kind: signal
version: 2
product: castle
input: Threat.LOS
rise: [0.2, 0.8]
fall: 10
gene: patience
was: Doubt
