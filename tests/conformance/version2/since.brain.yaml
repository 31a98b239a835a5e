kind: brain
version: 2
name: since
product: conformance
keys:
  Age: {type: number, min: 0, max: 1e12, value: since(Threat.LOS)}
signals:
  Suspicion: {input: Threat.LOS, rise: 0.5, fall: 10}
squad:
  cadence: 0
  select: {margin: 0.1}
  states:
    calm: {desire: 0.2}
    alert: {desire: since(max(Threat.LOS)) < 0.95}
agent:
  cadence: 1
  select: {margin: 0.1}
  states:
    idle: {desire: 0.2}
    search: {desire: since(Threat.LOS) < 2.5 and not Threat.LOS}
