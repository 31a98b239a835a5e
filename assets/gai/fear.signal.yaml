kind: signal
version: 1
product: gai
doc: Builds while a threat is near, and far more if it is hurt. It lingers in the cautious.
input: [Threat.Nearest * not Self.HP, Threat.Nearest with 0.3]
gene: caution
tau: [0.5, 5]
