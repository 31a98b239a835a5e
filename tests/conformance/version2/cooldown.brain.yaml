kind: brain
version: 2
name: cooldown
product: conformance
keys: {Throw: {type: score}, Dash: {type: score}}
difficulties: {slow: {reaction: 0.5}}
agent:
  cadence: 0
  select: {margin: 0.05}
  states:
    wait: {desire: 0.2}
    grenade: {desire: Throw, cooldown: {seconds: 2, scope: squad}}
    dash: {desire: Dash, cooldown: {seconds: 1, scope: agent}}
