kind: test
version: 2
brain: leaving.brain.yaml
cases:
  an_answer_is_followed_up_as_far_as_the_next_request_before_its_state_is_left:
    steps:
      - {write: {Do: throw}, run: 0.1}
      - {answer: {throw: success}}
      - {write: {Do: nothing}, run: 0.1, expect: {keys: {Thrown: 1}, changes: [exit throw, enter idle]}}
  a_request_that_is_still_open_is_only_cancelled:
    steps:
      - {write: {Do: throw}, run: 0.1}
      - {write: {Do: nothing}, run: 0.1, expect: {keys: {Thrown: 0}, changes: [cancel throw, exit throw, enter idle]}}
  a_loop_begins_no_new_round:
    steps:
      - {write: {Do: volley}, run: 0.1}
      - {answer: {throw: success}}
      - {write: {Do: nothing}, run: 0.1, expect: {keys: {Thrown: 1}, tactic: idle}}
  each_branch_of_a_list_is_followed_up:
    steps:
      - {write: {Do: both}, run: 0.1}
      - {answer: {aim: success, throw: success}}
      - {write: {Do: nothing}, run: 0.1, expect: {keys: {Thrown: 1}, changes: [exit both, enter idle]}}
  the_write_reads_the_candidate_that_was_named_although_another_has_replaced_it:
    steps:
      - {write: {Do: eat}}
      - {who: world, offer: {food: {1: {Food.Fills: 0.75}, 2: {Food.Fills: 0.25}}}, run: 0.1}
      - {answer: {eat: success}}
      - {who: world, offer: {food: {2: {Food.Fills: 0.25}}}}
      - {run: 0.1, expect: {keys: {Eaten: 0.75, Food.Fills: 0.25}, only_requests: [{eat: 2}]}}
      - {answer: {eat: success}}
      - {who: world, offer: {food: {}}}
      - {run: 0.1, expect: {keys: {Eaten: 0.25, Food.Fills: 0}, tactic: idle}}
