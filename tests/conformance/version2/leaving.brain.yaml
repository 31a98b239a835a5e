kind: brain
version: 2
name: leaving
product: conformance
keys:
  Do: {type: tag, values: [nothing, throw, volley, both]}
  Thrown: {type: number, min: 0, max: 9, writer: brain}
verbs: [throw, aim, duck]
agent:
  cadence: 0
  states:
    idle: {desire: 0.1}
    throw:
      desire: Do is throw
      do: {repeat: forever, do: {sequence: [throw, {add: {Thrown: 1}}, duck, {add: {Thrown: 5}}]}}
    volley:
      desire: Do is volley
      do: {repeat: forever, do: {sequence: [{add: {Thrown: 1}}, throw]}}
    both:
      desire: Do is both
      do: {repeat: forever, do: [{sequence: [aim, duck]}, {sequence: [throw, {add: {Thrown: 1}}]}]}
