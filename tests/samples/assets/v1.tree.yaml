kind: tree
version: 1
product: castle
do:
  repeat: forever
  do:
    selector:
      - sequence: [{condition: Threat.LOS}, {timeout: 2, do: {shoot: $foe}}, {wait: Diff.Reaction}]
      - {parallel: [{cooldown: 4, do: yell}, {invert: walk}], need: any}
      - {repeat: 2, until: success, do: [walk, yell]}
