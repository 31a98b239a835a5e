kind: signal
version: 1
product: gai
doc: Builds while it is hurt or shot at. The vengeful are slow to let it go.
input: [Self.HP is low, Pressure.Suppression]
gene: vengeance
tau: [1, 12]
