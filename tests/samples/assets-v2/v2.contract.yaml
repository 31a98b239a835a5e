kind: contract
version: 2
product: castle
keys:
  Self.At: {type: point}
  Enemy.At: {type: point, default: [40, 0]}
  Hour: {type: number, min: 0, max: 24, default: 12, scope: world}
  Attackers: {type: number, min: 0, max: 9, default: 2, scope: squad, writer: brain}
  Hurt: {type: score, value: 1 - Self.HP}
