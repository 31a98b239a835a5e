kind: brain
version: 2
name: same_step
product: conformance
keys:
  Do: {type: tag, values: [nothing, drain, sum, pause]}
  Fuel: {type: number, min: 0, max: 9, default: 2, writer: brain}
  Ready: {type: flag, writer: brain}
  Order: {type: number, min: 0, max: 9, scope: squad, writer: brain}
  Load: {type: number, min: 0, max: 9, default: 2}
verbs: {report: [order], all_ready: [], done: [], burn: []}
targets:
  cart:
    keys: {Cart.Near: {type: score, default: 0.5}}
    desire: Cart.Near
    sums: {Cart.Load: Load}
    gate: Cart.Load < 4
    scope: world
squad:
  cadence: 0
  select: {margin: 0.1}
  states:
    calm: {desire: 0.2}
    alert: {desire: max(Threat.LOS), on_enter: [{set: {Order: 3}}, {send: rally}]}
    regroup: {desire: 0, dwell: 9}
  edges:
    - {from: alert, to: regroup, on: rally, delay: 1}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    obey: {desire: Threat.LOS, do: {report: $Order}}
    haul: {desire: Threat.Nearest, uses: cart}
    drain:
      desire: Do is drain
      do: {selector: [{while: Fuel > 0, do: {repeat: forever, do: {sequence: [burn, {add: {Fuel: -1}}]}}}, done]}
    sum: {desire: Do is sum, do: {sequence: [{set: {Ready: true}}, {condition: min(Ready)}, all_ready]}}
    pause: {desire: Do is pause, do: {sequence: [{set: {Fuel: 1}}, {wait: $Fuel}, done]}}
