kind: test
version: 2
brain: old_parts.brain.yaml
cases:
  a_version_1_part_keeps_the_meaning_of_its_rules:
    steps:
      - {write: {Threat.LOS: 0.5, Self.HP: 0.8}, run: 0.1, expect: {scores: {wary: 0.4}}}
  but_runs_as_the_brain_does:
    steps:
      - {write: {Threat.Nearest: 1, Self.HP: 0}, run: 0.1}
      - {write: {Threat.Nearest: 0}, for: 0.5, expect: {requests: roll}}
