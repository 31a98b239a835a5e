kind: brain
version: 1
name: peers
product: conformance
keys: {Cell: {type: number, min: 0, max: 9}}
broadcasts:
  Peers.Alarm: {send: Threat.LOS, combine: max, within: Cell}
squad: leader
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    rest: {desire: 0.3}
    hunt: {desire: Threat.Nearest}
