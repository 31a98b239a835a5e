kind: brain
version: 2
name: writing
product: conformance
keys:
  Do: {type: tag, values: [rest, spend, note, overdo, throw, spendthrift, greet]}
  Ammo: {type: number, min: 0, max: 3, default: 2, writer: brain}
  Double: {type: number, min: 0, max: 6, value: Ammo * 2}
  Mood: {type: tag, values: [calm, angry], writer: brain}
  Done: {type: flag, writer: brain}
  Enemy.Position: {type: point}
  Alarm.At: {type: point, scope: squad, writer: brain}
  Grenades: {type: number, min: 0, max: 3, default: 1, scope: squad, writer: brain}
  Visits: {type: number, min: 0, max: 99, writer: brain}
verbs: {report: [left, double], throw: []}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    rest: {desire: 0.2}
    spend: {desire: Do is spend, do: {sequence: [{add: {Ammo: -1}}, {report: {left: $Ammo, double: $Double}}]}}
    note: {desire: Do is note, do: {set: {Mood: angry, Done: true, Alarm.At: Enemy.Position, Ammo: Self.HP * 3}}}
    overdo: {desire: Do is overdo, do: {sequence: [{add: {Ammo: 10}}, {add: {Ammo: -1}}]}}
    throw: {desire: Do is throw, do: {sequence: [{condition: Grenades > 0}, {add: {Grenades: -1}}, throw]}}
    spendthrift: {desire: Do is spendthrift and Grenades > 0, on_enter: {add: {Grenades: -1}}}
    greet: {desire: Do is greet, on_enter: {add: {Visits: 1}}, on_exit: {add: {Visits: 10}}}
