kind: graph
version: 2
product: castle
params: {place: null}
states:
  go: {do: {walk: {to: $place, speed: $Haste}}}
  look: {do: {wait: [0.5, 1]}}
edges:
  - {from: go, to: look, on: success}
  - {from: look, to: go, on: success}
