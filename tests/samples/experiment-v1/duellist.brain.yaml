kind: brain
version: 1
product: test
name: duellist
genes: [sloth]
genomes:
  keen: {aggression: 0.9, sloth: 0.1}
verbs: {shoot: [], hold: [], scan: []}
targets:
  enemy: {max: 8}
difficulties:
  slow: {reaction: 0.5}
  quick: {reaction: 0}
agent:
  select: {temperature: 0.3, hold: 0.5, dwell: 0.2}
  states:
    fight: {gene: aggression, do: {repeat: forever, do: shoot}}
    doze: {gene: sloth, do: hold}
