kind: brain
version: 1
name: ants
product: colony

keys:
  Ant.Cell: {type: number, min: 0, max: 99, doc: The square of the 10 x 10 grid that the ant is in.}
  Ant.Laden: {type: flag}

# No squad graph and no leader: an ant knows only its own senses, and what the others in its square send.
broadcasts:
  Peers.Alarm: {send: Threat.Nearest, combine: max, within: Ant.Cell}
signals:
  Ant.Alarm: {input: Peers.Alarm or Threat.Nearest, gene: caution, tau: [0.3, 1.5]}

agent:
  select: {margin: 0.1, dwell: 0.5}
  states:
    forage: {desire: not Ant.Laden with 0.3}
    carry: {desire: Ant.Laden with 0.4}
    # Genes split the colony: the same alarm sends some at the spider, and others home.
    defend: {gene: aggression, desire: Ant.Alarm is high}
    flee: {gene: caution, desire: Ant.Alarm is high}
