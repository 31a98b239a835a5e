kind: brain
version: 2
name: wolf
product: sample
keys:
  Self.At: {type: point}
targets:
  prey:
    keys: {Prey.At: {type: point}}
    desire: 1 - distance(Self.At, Prey.At) / 20
verbs: {run: [to, speed], bite: []}
agent:
  select: {policy: best, margin: 0.1}
  states:
    rest: {desire: 0.2}
    hunt:
      desire: 1 - distance(Self.At, Prey.At) / 20
      uses: prey
      do:
        repeat: forever
        do:
          sequence: [{run: {to: $Prey.At, speed: 6}}, bite]
