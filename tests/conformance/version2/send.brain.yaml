kind: brain
version: 2
name: send
product: conformance
keys:
  Do: {type: tag, values: [nothing, mutter, shout, spam]}
  Where: {type: number, min: 0, max: 99, scope: squad, writer: brain}
  Heard: {type: number, min: 0, max: 999, writer: brain}
verbs: {go: [to]}
squad:
  select: {margin: 0.1}
  states:
    calm: {desire: 0.5}
    alert: {desire: 0, dwell: 100}
  edges:
    - {from: calm, to: alert, on: alarm}
agent:
  cadence: 0
  states:
    live:
      parallel:
        mouth:
          select: {margin: 0.1}
          states:
            shut: {desire: 0.2}
            mutter: {desire: Do is mutter, do: {send: alarm}}
            shout: {desire: Do is shout, on_enter: [{set: {Where: 7}}, {send: alarm, to: squad}]}
            spam:
              desire: Do is spam
              on_enter: [&one {send: alarm}, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one,
                *one, *one, *one, *one, *one, *one]
              do: {sequence: [*one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one, *one]}
        ears:
          states:
            deaf: {}
            hears: {on_enter: {add: {Heard: 1}}, do: {go: $Where}}
          edges:
            - {from: "*", to: hears, on: alarm}
