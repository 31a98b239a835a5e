kind: test
version: 2
brain: edges.brain.yaml
cases:
  an_event_acts_on_the_next_step:
    steps:
      - {run: 0.1}
      - {send: first, expect: {active: job.start}}
      - {run: 0, expect: {active: job.timed}}
  events_are_taken_in_the_order_sent:
    agents: [ann, bob]
    steps:
      - {run: 0.1}
      - {who: ann, send: [first, second]}
      - {who: bob, send: [second, first, unheard]}
      - {who: ann, run: 0.1, expect: {active: job.won}}
      - {who: bob, for: 0.5, expect: {active: job.timed}}
  after_fires_on_the_step_that_its_time_is_reached:
    steps:
      - {run: 0.1}
      - {send: first, for: 1, expect: {active: job.timed}}
      - {run: 0.1, expect: {active: job.start}}
  when_must_reach_its_threshold:
    steps:
      - {write: {Go: 0.69}, for: 0.5, expect: {active: job.start}}
      - {write: {Go: 0.7}, run: 0.1, expect: {active: job.busy, only_requests: [hello, work]}}
  success_fires_on_the_step_after_the_answer:
    steps:
      - {write: {Go: 1}, within: 0.2, expect: {requests: work}}
      - {answer: {work: success}, run: 0.1, expect: {active: job.won, only_requests: bye}}
  failure_fires_on_the_step_after_the_answer:
    steps:
      - {write: {Go: 1}, within: 0.2, expect: {requests: work}}
      - {answer: {work: failure}, run: 0.1, expect: {active: job.lost}}
  an_answer_to_an_entry_request_changes_nothing:
    steps:
      - {write: {Go: 1}, within: 0.2, expect: {requests: hello}}
      - {answer: {hello: failure}, for: 0.5, expect: {active: job.busy, only_requests: work}}
  an_edge_into_a_barred_state_drops_its_event:
    steps:
      - {write: {Open: 0}, run: 0.1}
      - {send: knock, run: 0.1}
      - {write: {Open: 1}, for: 0.5, expect: {active: job.start}}
      - {send: knock, run: 0.1, expect: {active: job.gated}}
  the_higher_priority_goes_first:
    steps:
      - {run: 0.1}
      - {send: both, run: 0.1, expect: {active: job.won}}
  an_edge_into_a_conduit_needs_a_way_out:
    steps:
      - {run: 0.1}
      - {send: choose, run: 0.1, expect: {active: job.start}}
      - {write: {Left: 1}}
      - {send: choose, run: 0.1, expect: {active: job.won}}
  a_state_that_an_edge_entered_keeps_its_dwell_against_an_urgent_rule:
    steps:
      - {run: 0.1}
      - {send: flash, run: 0.1, expect: {changes: [exit job.start, exit job, enter stunned]}}
      - {write: {Threat.LOS: 1}, for: 0.9, expect: {tactic: stunned}}
      - {run: 0.1, expect: {tactic: panic}}
  an_event_edge_to_the_active_state_enters_it_again:
    steps:
      - {run: 0.1}
      - {send: flash, run: 0.1}
      - {send: flash, run: 0.1, expect: {changes: [exit stunned, enter stunned]}}
