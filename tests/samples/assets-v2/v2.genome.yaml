kind: genome
version: 2
product: castle
genes: {patience: 0.1}
