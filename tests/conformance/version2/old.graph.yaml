kind: graph
version: 1
product: conformance
cadence: 0
select: {margin: 0.1}
states:
  idle: {desire: 0.1}
  wary: {desire: not Threat.LOS * Self.HP}
  move:
    desire: Threat.Nearest
    states: {dodge: {wait: true, do: roll}}
