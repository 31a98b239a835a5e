kind: system
version: 2
product: castle
rules:
  high: 2 * Hurt
  low: Hurt == 0
