kind: test
version: 2
brain: rates.brain.yaml
cases:
  a_rate_is_for_each_second_and_stops_at_the_range:
    steps:
      - {run: 2.5, expect: {keys: {Hunger: 0.25}}}
      - {run: 20, expect: {keys: {Hunger: 1}}}
  the_length_of_a_step_does_not_matter:
    dt: 1.25
    steps:
      - {run: 2.5, expect: {keys: {Hunger: 0.25}}}
  a_rate_may_be_an_expression:
    steps:
      - {write: {Threat.LOS: 1}, run: 2, expect: {keys: {Stamina: 6}}}
      - {write: {Threat.LOS: 0}, run: 1, expect: {keys: {Stamina: 7}}}
  rates_come_first_in_a_step:
    dt: 5
    steps:
      - {run: 5, expect: {tactic: eat}}
  a_squads_rate_applies_once_however_many_agents_it_has:
    agents: {villager: {count: 3}}
    steps:
      - {run: 1, expect: {keys: {Supplies: 98}}}
  the_dead_have_no_rate:
    steps:
      - {run: 1}
      - {kill: agent, run: 1, expect: {keys: {Hunger: {max: 0.1}}}}
      - {respawn: agent, run: 0, expect: {keys: {Hunger: 0}}}
