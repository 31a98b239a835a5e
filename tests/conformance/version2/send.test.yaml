kind: test
version: 2
brain: send.brain.yaml
agents: [ann, bob]
cases:
  an_event_goes_to_the_sender_by_default_and_acts_on_the_next_step:
    steps:
      - {who: bob, never: [{active: live.ears.hears}, {intent: alert}]}
      - {who: ann, write: {Do: mutter}, run: 0.1, expect: {active: live.ears.deaf}}
      - {who: ann, for: 0.5, expect: {active: live.ears.hears, keys: {Heard: 1}}}
  an_event_to_the_squad_reaches_its_graph_and_every_agent_with_its_data:
    steps:
      - {who: ann, write: {Do: shout}}
      - {run: 0.1, expect: {intent: calm, active: live.ears.deaf}}
      - {run: 0.1, expect: {intent: alert, requests: [{go: 7}]}}
  it_takes_as_long_from_the_last_agent_as_from_the_first:
    steps:
      - {who: bob, write: {Do: shout}}
      - {run: 0.1, expect: {active: live.ears.deaf}}
      - {run: 0.1, expect: {active: live.ears.hears}}
  one_that_several_send_in_a_step_arrives_once:
    steps:
      - {write: {Do: shout}, run: 0.5, expect: {keys: {Heard: 1}}}
  it_does_not_reach_another_squad:
    squads: [red, blue]
    agents: {ann: {}, bob: {squad: blue}}
    steps:
      - {who: ann, write: {Do: shout}}
      - {who: bob, for: 0.5, expect: {intent: calm, active: live.ears.deaf}}
  it_does_not_wait_for_the_dead:
    steps:
      - {kill: bob}
      - {who: ann, write: {Do: shout}, run: 0.2}
      - {respawn: bob, who: bob, for: 0.5, expect: {active: live.ears.deaf}}
  one_that_is_on_its_way_is_saved:
    steps:
      - {who: ann, write: {Do: shout}, run: 0.1}
      - {save: sent, run: 1}
      - {restore: sent, expect: {keys: {Heard: 0}}}
      - {run: 0.1, expect: {intent: alert, keys: {Heard: 1}}}
  events_past_32_are_dropped:
    steps:
      - {who: ann, write: {Do: spam}, run: 0.5, expect: {keys: {Heard: 32}}}
