kind: brain
version: 2
name: moving
product: conformance
keys:
  Alarm: {type: score, scope: squad}
  Ammo: {type: number, min: 0, max: 9, default: 9, writer: brain}
verbs: [aim, shoot]
squad:
  cadence: 0
  select: {margin: 0.1}
  states:
    calm: {desire: 0.2}
    alert: {desire: max(Threat.LOS)}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    fight: {desire: Threat.LOS, on_enter: {add: {Ammo: -1}}, do: {sequence: [aim, {wait: 1}, shoot]}}
    run: {desire: Alarm}
