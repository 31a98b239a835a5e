kind: tree
version: 2
product: castle
do:
  while: Threat.LOS
  do:
    repeat: forever
    do: {random: [strike, shout, {wait: 1, enabled: false}], weights: [3, 1 + Hurt, 1]}
