kind: signal
version: 1
product: castle
input: Noise.Distance is not far
gene: caution
tau: [0.5, 3]
