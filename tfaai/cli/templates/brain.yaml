# yaml-language-server: $schema=brain.schema.json
# A squad of guards. Edit it, run `tfaai test .`, and watch the change with `python play.py`.
kind: brain
version: 2
name: guards
product: mygame

# What your game tells the brain. Shared keys such as Threat.LOS and Self.HP are always there.
keys:
  Self.Position: {type: point}
  Enemy.Position: {type: point}
  # A key with a value is worked out by the brain.
  Enemy.Distance: {type: number, min: 0, max: 40, unit: m, value: "distance(Self.Position, Enemy.Position)"}

# Words for ranges of a key. Score keys, which lie in [0, 1], already have low, med and high.
terms:
  Enemy.Distance:
    near: {ramp: [25, 8]} # 0 at 25 m, rising to 1 at 8 m

# A mood that builds and fades. The more cautious the guard, the more slowly it does so.
signals:
  Guard.Fear: {input: Pressure.Suppression, gene: caution, tau: [0.5, 2]}

# What the brain may ask your game to do, with the default of each parameter.
verbs:
  walk: {to: post}
  shoot: []

# Personalities. Genes that are not named are 0.5.
genomes:
  captain: {leadership: 0.9, discipline: 0.7}
  hothead: {aggression: 0.9, caution: 0.2}
  rookie: {aggression: 0.3, caution: 0.9}

difficulties:
  easy: {reaction: 0.6, aggression: 0.3}
  hard: {steepness: 2, aggression: 0.8}

# The squad picks one intent. Its orders lean on each guard without forcing it.
squad:
  select: {policy: best, margin: 0.1, dwell: 2} # a rival must lead by 0.1, after at least 2 s
  states:
    watch:
      desire: 0.3
      orders: [patrol]
    engage:
      desire: max(Threat.LOS) # the clearest view that any guard has
      orders: [attack]

# Each guard picks one tactic. Its desire says what the situation asks for, and its gene says who is asking.
agent:
  initial: patrol
  select: {policy: best, margin: 0.1, dwell: 1}
  states:
    patrol:
      gene: discipline
      desire: 0.25
      do: walk
    attack:
      gene: aggression
      desire: Threat.LOS and Enemy.Distance is near
      limit: 2 # guards of the squad at one time
      do: {repeat: forever, do: {sequence: [shoot, {wait: 0.5}]}} # a tree that ends stays ended, so repeat it
    hide:
      gene: caution
      desire: Guard.Fear is high or Self.HP is low
      urgent: Self.HP is very low # an emergency beats every score and order
      do: {walk: cover}
