kind: brain
version: 2
name: arithmetic
product: conformance
params: {scale: 2}
keys:
  X: {type: number, min: -1e200, max: 1e200}
  Y: {type: number, min: -1e200, max: 1e200}
  A: {type: score}
  B: {type: score}
  Sum: {type: number, min: -100, max: 100, value: X + Y * 2 - 1}
  Bracketed: {type: number, min: -100, max: 100, value: (X + Y) * 2}
  Leftward: {type: number, min: -100, max: 100, value: X - Y - 1}
  Ratio: {type: number, min: -100, max: 100, value: X / Y / 2}
  Negated: {type: number, min: -100, max: 100, value: -X * $scale}
  Gap: {type: number, min: -100, max: 100, value: abs(X - Y)}
  Held: {type: number, min: -100, max: 100, value: "clamp(X, -1, Y)"}
  Least: {type: number, min: -100, max: 100, value: "min(X, Y, 3)"}
  Most: {type: number, min: -100, max: 100, value: "max(X, Y)"}
  Huge: {type: number, min: -100, max: 100, value: X * X * X - Y * Y * Y + 7}
  Same: {type: flag, value: X == Y}
  Other: {type: flag, value: X != Y}
  Larger: {type: flag, value: X * 2 > Y + 1}
  NotProduct: {type: score, value: not A * B}
  NotLess: {type: flag, value: not X < Y}
  TermFirst: {type: score, value: A is high * 0.5}
  AndFirst: {type: score, value: A or B and 0.2}
  WithLast: {type: score, value: A or B with 0.5}
  Clamped: {type: number, min: -100, max: 100, value: not (X + Y)}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    eager: {desire: X - Y}
