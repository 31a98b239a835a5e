kind: test
version: 2
brain: retargeting.brain.yaml
cases:
  a_request_follows_when_its_target_is_withdrawn:
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1, expect: {only_requests: [{chase: 1}]}}
      - {who: agent, offer: {prey: {2: {Prey.Near: 0.9}}}, run: 0.1, expect: {changes: [cancel chase, request chase]}}
      - {for: 30, expect: {targets: {prey: 2}, only_requests: [{chase: 2}]}}
  a_request_follows_to_a_better_target:
    steps:
      - {who: agent, offer: {prey: {1: {Prey.Near: 0.3}}}, run: 0.1}
      - {who: agent, offer: {prey: {1: {Prey.Near: 0.3}, 2: {}}}, run: 0.1, expect: {only_requests: [{chase: 2}]}}
  the_whole_tree_starts_again:
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {chase: success}, run: 0.1, expect: {only_requests: bite}}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {only_requests: [{chase: 2}]}}
  even_one_that_has_ended:
    answers: {chase: success, bite: success}
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 1, expect: {requests: []}}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {only_requests: [{chase: 2}]}}
  new_values_for_the_same_target_change_nothing:
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {who: agent, offer: {prey: {2: {Prey.Near: 0.1}, 1: {Prey.Near: 0.6}}}, for: 0.5, expect: {changes: []}}
  a_tree_that_has_not_used_the_target_goes_on:
    steps:
      - {write: {Do: stalk}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {changes: []}}
      - {answer: {crouch: success}, run: 0.1, expect: {only_requests: [{chase: 2}]}}
  a_key_of_the_target_counts_as_a_use:
    steps:
      - {write: {Do: size_up}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {who: agent, offer: {prey: {2: {Prey.Near: 0.5}}}, run: 0.1, expect: {only_requests: [{judge: 0.5}]}}
  an_open_entry_request_follows_and_leaves_the_tree_alone:
    steps:
      - {write: {Do: point}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - who: agent
        offer: {prey: {2: {}}}
        run: 0.1
        expect: {changes: [cancel point, request point], only_requests: [{point: 2}, crouch]}
  an_entry_request_that_was_answered_is_not_made_again:
    steps:
      - {write: {Do: point}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {point: success}, run: 0.1}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {changes: []}}
  an_answer_that_comes_with_the_withdrawal_is_followed_up:
    steps:
      - {write: {Do: eat}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {eat: success}}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {keys: {Meals: 1}, requests: []}}
      - {run: 0.1, expect: {keys: {Meals: 1}, only_requests: [{eat: 2}]}}
  and_scoring_sees_what_it_wrote_before_the_tree_starts_again:
    steps:
      - {write: {Do: eat, Meals: 1}}
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {eat: success}}
      - {who: agent, offer: {prey: {2: {}}}, for: 0.5, expect: {keys: {Meals: 2}, requests: []}}
      - {expect: {tactic: rest}}
  but_only_up_to_the_next_request:
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {chase: success}}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {changes: [request chase]}}
  that_a_tree_has_used_its_target_is_saved:
    steps:
      - {who: agent, offer: {prey: {1: {}}}, run: 0.1}
      - {answer: {chase: success}, run: 0.1}
      - {save: biting}
      - {restore: biting, patch: retargeting.brain.yaml}
      - {who: agent, offer: {prey: {2: {}}}, run: 0.1, expect: {only_requests: [{chase: 2}]}}
