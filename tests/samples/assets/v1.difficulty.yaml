kind: difficulty
version: 1
product: castle
steepness: 2
reaction: 0.1
accuracy: 0.9
aggression: 0.7
top_k: 2
aim_cone: 3
set: {Guard.Aim: 0.8}
