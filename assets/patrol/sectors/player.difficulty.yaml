kind: difficulty
version: 1
product: patrol
reaction: 0.25
aim_cone: 4
