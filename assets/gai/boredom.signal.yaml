kind: signal
version: 1
product: gai
doc: Builds while no threat is in sight or near, and more slowly in the patient.
input: not (Threat.LOS or Threat.Nearest)
gene: patience
tau: [4, 30]
