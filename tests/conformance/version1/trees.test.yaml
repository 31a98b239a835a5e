kind: test
version: 2
brain: trees.brain.yaml
cases:
  a_sequence_goes_on_after_each_success_and_then_stays_ended:
    steps:
      - {write: {Do: in_turn}, for: 1, expect: {only_requests: a}}
      - {answer: {a: success}, for: 0.5, expect: {requests: []}}
      - {run: 0.1, expect: {only_requests: b}}
      - {answer: {b: success}, for: 1, expect: {tactic: in_turn, requests: []}}
  a_sequence_ends_with_its_first_failure:
    steps:
      - {write: {Do: in_turn}, run: 0.1}
      - {answer: {a: failure}, for: 1, expect: {requests: []}}
  a_selector_tries_each_child_and_resumes_the_one_that_runs:
    steps:
      - {write: {Do: either}, run: 0.1, expect: {only_requests: b}}
      - {write: {A: 1}, run: 0.1, expect: {only_requests: b}}
      - {answer: {b: failure}, run: 0.1, expect: {only_requests: c}}
  a_parallel_that_needs_any_cancels_the_rest_before_the_next_request:
    steps:
      - {write: {Do: race}, run: 0.1, expect: {only_requests: [a, b]}}
      - {answer: {a: success}, run: 0.1, expect: {changes: [cancel b, request c]}}
  a_parallel_needs_all_by_default:
    steps:
      - {write: {Do: both}, run: 0.1}
      - {answer: {b: success}, run: 0.1, expect: {only_requests: a}}
      - {answer: {a: success}, run: 0.1, expect: {only_requests: c}}
  a_timeout_cancels_its_child_and_fails:
    steps:
      - {write: {Do: timed}, for: 1, expect: {only_requests: a}}
      - {run: 0.1, expect: {changes: [cancel a, request b]}}
  a_repeat_counts_successes:
    answers: {a: success}
    steps:
      - {write: {Do: thrice}, for: 0.3, expect: {only_requests: a}}
      - {run: 0.1, expect: {only_requests: b}}
  a_repeat_until_success_goes_round_on_failure:
    steps:
      - {write: {Do: retry}, run: 0.1}
      - {answer: {a: failure}, run: 0.1, expect: {changes: [request a]}}
      - {answer: {a: success}, run: 0.1, expect: {only_requests: b}}
  a_cooldown_outlasts_its_state:
    steps:
      - {write: {Do: cooled}, run: 0.1}
      - {answer: {a: success}, run: 0.1}
      - {write: {Do: rest}, run: 0.1}
      - {write: {Do: cooled}, run: 0.1, expect: {only_requests: b}}
      - {write: {Do: rest}, run: 2}
      - {write: {Do: cooled}, run: 0.1, expect: {only_requests: a}}
  invert_turns_a_failure_into_a_success:
    steps:
      - {write: {Do: upside}, run: 0.1}
      - {answer: {a: failure}, run: 0.1, expect: {only_requests: b}}
  a_parameter_is_read_when_the_request_is_made:
    steps:
      - {write: {Do: reads, A: 0.25}, run: 0.1}
      - {write: {A: 1}, run: 0.1, expect: {requests: [{aim: {spread: 0.25, at: head}}]}}
  leaving_a_state_cancels_its_request_and_resets_its_tree:
    steps:
      - {write: {Do: upside}, run: 0.1}
      - {answer: {a: failure}, run: 0.1}
      - {write: {Do: rest}, run: 0.1, expect: {changes: [cancel b, exit upside, enter rest]}}
      - {write: {Do: upside}, run: 0.1, expect: {only_requests: a}}
  death_cancels_requests_and_a_respawn_starts_afresh_with_the_hosts_keys:
    steps:
      - {write: {Do: upside}, run: 0.1}
      - {answer: {a: failure}, run: 0.1}
      - {kill: agent, expect: {alive: false, tactic: null, requests: []}}
      - {respawn: agent, run: 0.1, expect: {tactic: upside, only_requests: a}}
