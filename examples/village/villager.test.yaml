kind: test
version: 2
brain: villager.yaml
dt: 0.5
cases:
  hunger_grows_until_it_walks_to_food_and_eats:
    steps:
      - {who: world, offer: {food: {1: {Food.At: [8, 0], Food.Room: 2, Food.Fills: 0.4}}}}
      - {for: 20, expect: {tactic: idle}}
      - {within: 10, expect: {tactic: eat, requests: [{walk: {to: [8, 0]}}]}}
      - {answer: {walk: success}, within: 6, expect: {requests: [{eat: {food: 1}}]}}
      - {answer: {eat: success}, run: 1.5, expect: {tactic: idle, keys: {Hunger: {max: 0.1}}}}

  the_same_objects_serve_different_needs:
    agents: [famished, bored]
    steps:
      - who: world
        offer:
          food:
            1: {Food.Room: 2, Food.Fills: 0.7}
            2: {Food.Room: 2, Food.Fills: 0.5, Food.Cheers: 0.3}
      - {who: famished, write: {Hunger: 0.8}}
      - {who: bored, write: {Hunger: 0.5, Boredom: 0.9}}
      - {who: famished, run: 1, expect: {targets: {food: 1}}}
      - {who: bored, expect: {targets: {food: 2}}}

  those_who_are_not_eating_leave_the_one_seat_to_the_hungry:
    agents: {fed: {count: 5}, hungry: {}}
    steps:
      - {who: world, offer: {food: {1: {Food.Room: 1, Food.Fills: 0.5}}}, run: 2}
      - {who: hungry, write: {Hunger: 0.6}, within: 1, expect: {tactic: eat}}

  two_households_do_not_share_a_bed:
    squads: [smiths, millers]
    agents: {smith: {squad: smiths}, miller: {squad: millers}}
    steps:
      - {write: {Clock.Hour: 23}}
      - {never: {count: {sleep: 2}}}
      - {who: world, offer: {bed: {1: {Bed.Rests: 0.7}}}, run: 5}
      - {who: smith, expect: {intent: night, tactic: sleep}}

  rests_only_once_it_is_in_bed:
    steps:
      - {write: {Clock.Hour: 23, Fatigue: 0.5, Hunger: 0}}
      - {who: world, offer: {bed: {1: {Bed.At: [5, 5], Bed.Rests: 0.7}}}}
      - {run: 10, expect: {tactic: sleep, keys: {Fatigue: {min: 0.52}}}}
      - {write: {Self.Position: [5, 5]}}
      - {answer: {walk: success}, run: 10, expect: {requests: [{sleep: {bed: 1}}], keys: {Fatigue: {max: 0.47}}}}

  works_by_day_and_relaxes_in_the_evening:
    steps:
      - {who: world, offer: {job: {1: {Job.Room: 1}}, pastime: {2: {Pastime.Room: 1, Pastime.Cheers: 0.9}}}}
      - {write: {Clock.Hour: 10}, within: 3, expect: {intent: labour, tactic: work}}
      - {write: {Clock.Hour: 19}, within: 8, expect: {intent: leisure, tactic: relax}}

  larks_go_to_bed_before_owls:
    squads: [larks, owls]
    agents: {lark: {squad: larks, genome: lark}, owl: {squad: owls, genome: owl}}
    steps:
      - {write: {Clock.Hour: 21.5}, run: 2}
      - {who: lark, expect: {intent: night}}
      - {who: owl, expect: {intent: leisure}}
