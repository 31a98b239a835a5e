kind: brain
version: 1
name: nesting
product: conformance
keys: {Fight: {type: score}, Dodge: {type: score}, Job: {type: score}}
verbs: [roll]
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: 0.3}
    fight:
      desire: Fight
      parallel:
        legs:
          history: true
          states: {stand: {}, crouch: {}}
          edges: [{from: stand, to: crouch, on: duck}]
        gun:
          states: {aim: {}, load: {}}
          edges: [{from: aim, to: load, on: duck}]
    move:
      desire: Dodge
      states: {dodge: {wait: true, do: roll}}
    job:
      desire: Job
      wait: true
      states: {begin: {}, end: {final: true}}
      edges: [{from: begin, to: end, after: 1}]
