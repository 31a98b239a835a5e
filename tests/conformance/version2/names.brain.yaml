kind: brain
version: 2
name: names
product: conformance
params:
  flee_at: {value: 0.3, tune: [0.1, 0.6]}
  pause: 0.5
  post: [4, 2]
keys:
  Pause: {type: number, min: 0, max: 9, default: 1}
  Courage: {type: score}
verbs: {walk: [to, speed], random: [seed], set: [table]}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    patrol:
      desire: 0.3
      do: {sequence: [{wait: $pause}, {wait: $Pause}, {walk: {to: $post, speed: $Pause}}, {random: 3}, {set: oak}]}
    flee: {desire: Self.HP + $Courage < $flee_at}
