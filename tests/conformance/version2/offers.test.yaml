kind: test
version: 2
brain: offers.brain.yaml
squads: [red, blue]
agents: {ann: {}, bob: {}, cid: {squad: blue}}
cases:
  an_agent_weighs_its_own_offer_or_else_its_squads_or_else_the_worlds:
    steps:
      - {who: world, offer: {cover: {1: {Cover.Good: 0.9}}}}
      - {who: red, offer: {cover: {2: {Cover.Good: 0.6}}}}
      - {who: ann, offer: {cover: {3: {Cover.Good: 0.3}}}, run: 0.1, expect: {targets: {cover: 3}}}
      - {who: bob, expect: {targets: {cover: 2}}}
      - {who: cid, expect: {targets: {cover: 1}}}
      - {who: ann, offer: {cover: {}}, run: 0.1, expect: {targets: {cover: 2}}}
      - {who: red, offer: {cover: {}}, run: 0.1, expect: {targets: {cover: 1}}}
  max_does_not_limit_a_shared_offer:
    steps:
      - who: red
        offer: {cover: {1: {}, 2: {}, 3: {}, 4: {Cover.Good: 0.9}}}
        run: 0.1
        expect: {targets: {cover: 4}}
  capacity_is_counted_over_the_squad_by_default:
    steps:
      - {who: world, offer: {cover: {1: {}}}}
      - {write: {Want: cover}, run: 0.1}
      - {who: [ann, cid], expect: {tactic: hide, targets: {cover: 1}}}
      - {who: bob, expect: {tactic: idle}}
  a_target_that_no_state_uses_is_claimed_by_whoever_chose_it:
    steps:
      - {who: red, offer: {mark: {1: {}}}, run: 0.1}
      - {who: ann, expect: {targets: {mark: 1}}}
      - {who: bob, expect: {targets: {mark: null}}}
  an_offer_to_the_world_may_come_before_the_first_spawn:
    agents: []
    steps:
      - {who: world, offer: {cover: {1: {}}}, run: 0.1}
      - {spawn: [ann], run: 0.1, expect: {targets: {cover: 1}}}
  only_the_nearest_are_weighed:
    steps:
      - who: world
        offer: &meals
          food:
            1: {Food.At: [100, 0], Food.Taste: 0.9}
            2: {Food.At: [3, 4], Food.Taste: 0.4}
            3: {Food.At: [0, -20], Food.Taste: 0.6}
            4: {Food.At: [0, 0, 300], Food.Taste: 1}
      - who: ann
        write: {Want: food}
        run: 0.1
        expect: {targets: {food: 3}, keys: {Food.Range: 20, Food.At: [0, -20]}, requests: [{walk: [0, -20]}]}
  those_without_room_do_not_count_among_the_nearest:
    steps:
      - {who: world, offer: *meals}
      - {write: {Want: food}, run: 0.1}
      - {who: ann, expect: {targets: {food: 3}}}
      - {who: bob, expect: {targets: {food: 1}}}
      - {who: cid, expect: {targets: {food: 4}}}
  a_holder_always_weighs_the_one_that_it_holds:
    steps:
      - {who: world, offer: *meals}
      - {who: ann, write: {Want: food, Self.Position: [99, 0]}, run: 0.1, expect: {targets: {food: 1}}}
      - {who: ann, write: {Self.Position: [0, 0]}, for: 0.5, expect: {targets: {food: 1}, keys: {Food.Range: 100}}}
  a_candidates_computed_key_gates_it_and_has_its_default_while_nothing_is_chosen:
    steps:
      - {who: world, offer: {food: {1: {Food.At: [600, 0]}}}}
      - {write: {Want: food}, run: 0.1, expect: {tactic: idle, targets: {food: null}, keys: {Food.Range: 999}}}
      - {who: bob, write: {Self.Position: [200, 0]}, run: 0.1, expect: {tactic: eat, keys: {Food.Range: 400}}}
  candidates_on_one_spot_and_far_apart_are_found:
    steps:
      - who: world
        offer: {food: {1: {Food.At: [1, 1]}, 2: {Food.At: [1, 1]}, 3: {Food.At: [1, 1]}, 4: {Food.At: [1e90, -1e90]}}}
      - {write: {Want: food}, run: 0.1, expect: {tactic: eat, requests: [{walk: [1, 1]}]}}
