kind: test
version: 2
brain: sentry.yaml
doc: Uses every field of a test of version 2. Later releases must go on passing it unchanged.
params: {calm: 0.3}
seed: 3
dt: 0.05
squads: {red: {difficulty: hard, seed: 1}, blue: {}}
agents:
  ann: {genome: rookie, role: point, difficulty: hard, seed: 2}
  rest: {count: 2, squad: blue, genome: {caution: 0.2}}
cases:
  fights:
    answers: {shoot: success}
    steps:
      - {who: blue, never: [{tactic: attack}, {alive: false}], doc: They see nothing.}
      - {who: world, offer: {post: {7: {Post.View: 0.9}, 8: {}}}}
      - {who: ann, write: {Threat.LOS: 1, Enemy.Position: [4, 2]}}
      - who: ann
        within: 0.5
        expect:
          tactic: attack
          intent: null
          role: point
          targets: {post: 7}
          keys: {Enemy.Position: {near: [4, 2], by: 0.1}, Post.View: {min: 0.8, max: 1}}
          scores: {idle: 0.3}
          requests: [{walk: {to: [4, 2, 0]}}]
      - {who: ann, answer: {walk: success}, run: 0.05, expect: {only_requests: [shoot], changes: [request shoot]}}
      - {who: [ann, rest.1], send: bang, for: 0.2, expect: {active: [stunned], inactive: [idle]}}
  comes and goes:
    steps:
      - {save: start}
      - {spawn: {bob: {squad: blue}}}
      - {kill: rest.2}
      - {move: {bob: red}}
      - {remove: ann, run: 0.1, expect: {count: {idle: 2}}}
      - {respawn: rest}
      - {reload: sentry.yaml, run: 0, expect: {count: {idle: 3}}}
      - {restore: start, patch: sentry.yaml, who: ann, expect: {tactic: null}}
