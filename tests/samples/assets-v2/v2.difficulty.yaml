kind: difficulty
version: 2
product: castle
reaction: 0.1
accuracy: 0.9
