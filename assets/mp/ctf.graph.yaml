# Capture the flag. Attack, defend and freelance stand at 5:2:1, and only the freelancers swing with the score.
kind: graph
version: 1
product: mp
select: {policy: best, margin: 0.15, dwell: 1.5}
states:
  press:
    desire: 0.4
    slots: {defend: 25%, attack: 62%, freelance: rest}
    orders: {defend: [guard_flag, fight], "*": [take_flag, fight]}
  protect:
    desire: Match.Lead is ahead with 0.6
    slots: {defend: 25%, attack: 62%, freelance: rest}
    orders: {attack: [take_flag, fight], "*": [guard_flag, fight]}
  bring_home:
    desire: EnemyFlag.Held with 0.8
    slots: {defend: 25%, attack: 62%, freelance: rest}
    orders: {defend: [guard_flag, fight], "*": [escort, fight]}
  win_back:
    desire: OwnFlag.Stolen
    slots: {defend: 25%, attack: 62%, freelance: rest}
    orders: [recover, fight]
