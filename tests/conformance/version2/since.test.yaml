kind: test
version: 2
brain: since.brain.yaml
cases:
  what_has_never_held_is_longer_ago_than_any_time:
    steps:
      - {for: 1, expect: {tactic: idle, intent: calm, keys: {Age: 1e12}}}
  it_is_0_while_the_rule_reaches_a_half_and_then_counts:
    steps:
      - {write: {Threat.LOS: 0.5}, for: 0.5, expect: {keys: {Age: 0}}}
      - {write: {Threat.LOS: 0.49}, run: 0.1, expect: {keys: {Age: 0.1}}}
      - {run: 2, expect: {keys: {Age: 2.1}}}
  a_glimpse_between_two_decisions_is_remembered:
    steps:
      - {run: 0.3}
      - {write: {Threat.LOS: 1}, run: 0.1}
      - {write: {Threat.LOS: 0}, run: 0.7, expect: {tactic: search}}
      - {for: 1.9, expect: {tactic: search}}
      - {run: 0.1, expect: {tactic: idle}}
  each_agent_has_its_own_memory_and_the_squad_has_one:
    agents: [ann, bob]
    steps:
      - {who: ann, write: {Threat.LOS: 1}, run: 0.1}
      - {who: bob, expect: {intent: alert, keys: {Age: 1e12}}}
      - {remove: ann, for: 0.9, expect: {intent: alert}}
      - {run: 0.1, expect: {intent: calm}}
  it_is_saved:
    steps:
      - {write: {Threat.LOS: 1}, run: 0.1}
      - {write: {Threat.LOS: 0}, run: 1}
      - {save: later}
      - {write: {Threat.LOS: 1}, run: 1}
      - {restore: later, run: 0.5, expect: {keys: {Age: 1.5}}}
  a_respawn_forgets:
    steps:
      - {write: {Threat.LOS: 1}, run: 0.1}
      - {write: {Threat.LOS: 0}}
      - {kill: agent}
      - {respawn: agent, run: 0.1, expect: {tactic: idle, keys: {Age: 1e12}}}
  a_signal_rises_and_falls_at_its_own_pace:
    steps:
      - {write: {Threat.LOS: 1}, run: 0.5, expect: {keys: {Suspicion: {near: 0.632121, by: 1e-6}}}}
      - {write: {Threat.LOS: 0}, run: 10, expect: {keys: {Suspicion: {near: 0.232544, by: 1e-6}}}}
