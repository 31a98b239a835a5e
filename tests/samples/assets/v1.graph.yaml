kind: graph
version: 1
product: castle
params: {delay: null, pace: 2}
states:
  duck: {do: {walk: {speed: $pace}}}
  peek: {do: {wait: $delay}}
  ready: {final: true}
edges:
  - {from: duck, to: peek, after: $delay}
  - {from: [peek], to: ready, on: success}
