kind: genome
version: 1
product: castle
genes: {caution: 0.9, thirst: 0.1}
