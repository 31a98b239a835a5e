kind: test
version: 2
brain: scoring.brain.yaml
cases:
  terms_genes_orders_and_difficulty_make_the_score:
    agents: {ann: {genome: bold}}
    steps:
      - {write: {Threat.LOS: 0.8, Enemy.Distance: 18, Self.HP: 0.26}, run: 0.1}
      - expect: {intent: assault, tactic: attack, scores: {attack: 1, hold: {near: 0.24, by: 0.001}, hide: {near: 0.17, by: 0.001}}}
      - {who: squad, expect: {scores: {guard: 0.3, assault: 0.8}}}
  a_patient_agent_decides_sooner:
    dt: 0.02
    agents: {keen: {genome: {patience: 1}}, dull: {genome: {patience: 0}}}
    steps:
      - {run: 0}
      - {write: {Self.HP: 0}, for: 0.06, expect: {scores: {hide: 0}}}
      - {who: keen, run: 0.02, expect: {scores: {hide: {min: 0.5}}}}
      - {who: dull, for: 0.16, expect: {scores: {hide: 0}}}
      - {who: dull, run: 0.02, expect: {scores: {hide: {min: 0.5}}}}
  a_signal_follows_its_input:
    steps:
      - {write: {Threat.Nearest: 1}, run: 1, expect: {keys: {Fear: {near: 0.632121, by: 1e-6}}}}
  a_number_saturates_at_its_range:
    steps:
      - {write: {Enemy.Distance: 80}, expect: {keys: {Enemy.Distance: 50}}}
