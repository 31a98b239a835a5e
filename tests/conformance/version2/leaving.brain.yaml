kind: brain
version: 2
name: leaving
product: conformance
keys:
  Do: {type: tag, values: [nothing, throw, volley, both, eat]}
  Thrown: {type: number, min: 0, max: 9, writer: brain}
  Eaten: {type: score, writer: brain}
targets:
  food: {keys: {Food.Fills: {type: score}}, desire: Food.Fills}
verbs: {throw: [], aim: [], duck: [], eat: [what]}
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
    eat:
      desire: Do is eat
      uses: food
      do: {repeat: forever, do: {sequence: [{eat: $food}, {set: {Eaten: Food.Fills}}]}}
    both:
      desire: Do is both
      do: {repeat: forever, do: [{sequence: [aim, duck]}, {sequence: [throw, {add: {Thrown: 1}}]}]}
