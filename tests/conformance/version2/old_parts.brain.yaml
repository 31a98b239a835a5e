kind: brain
version: 2
name: old_parts
product: conformance
verbs: [roll]
agent: old.graph.yaml
