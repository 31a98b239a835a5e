NESTED = """
agent:
  cadence: 0
  log: 3
  states:
    idle: {desire: 0.5}
    work:
      desire: A
      history: HISTORY
      states: {dig: {desire: 0.5}, haul: {desire: B, gate: not D}}
      select: {margin: 0.3}
"""
JOB = """
verbs: [go]
agent:
  cadence: 0
  states:
    idle: {desire: 0.5, urgent: D}
    job:
      desire: A
      wait: WAIT
      parallel:
        x: {states: {busy: , over: {final: true}}, edges: [{from: busy, to: over, on: x}]}
        y: {states: {busy: , over: {final: true}}, edges: [{from: busy, to: over, on: y}]}
    proud: {desire: 0, dwell: 9}
    errand: {desire: B, wait: true, do: go}
  edges: [{from: job, to: proud, on: done}]
"""


def test_each_level_selects_by_score(solo):
    ant = solo(NESTED.replace("HISTORY", "false"))
    ant.step(A=1)
    assert (ant.agent.tactic, ant.agent.active) == ("work", ["work", "work.dig"])
    assert set(ant.agent.scores) == {"idle", "work", "work.dig", "work.haul"}
    ant.step(B=1)
    assert ant.changes == ["exit work.dig", "enter work.haul"]
    ant.step(A=0)
    assert ant.changes == ["exit work.haul", "exit work", "enter idle"]
    assert set(ant.agent.scores) == {"idle", "work"}


def test_history_resumes_the_state_that_was_left_unless_it_is_barred(solo):
    def comeback(history, **keys):
        ant = solo(NESTED.replace("HISTORY", history))
        ant.step(A=1, B=1)
        ant.step(A=0, B=0.4)
        ant.step(A=1, **keys)
        return ant.agent.active[-1]

    assert [comeback("true"), comeback("false"), comeback("true", D=1)] == ["work.haul", "work.dig", "work.dig"]


def test_the_log_keeps_only_the_latest_states(solo):
    ant = solo(NESTED.replace("HISTORY", "false"))
    for value in (0, 1, 0, 1):
        ant.step(1, A=value)
    assert ant.agent.log == [(3, "idle"), (4, "work"), (4, "work.dig")]


def test_a_crisp_level_starts_in_its_initial_state_and_stays(solo):
    ant = solo("agent: {cadence: 0, states: {top: {initial: b, states: {a: , b: }}}}")
    ant.steps(3)
    assert ant.agent.active == ["top", "top.b"]


def test_a_parallel_state_is_done_when_every_region_is_final(solo):
    ant = solo(JOB.replace("WAIT", "false"))
    ant.step(A=1)
    ant.agent.send("x")
    assert ant.steps(3) == ["job"] * 3
    ant.agent.send("y")
    assert ant.steps(2) == ["job", "proud"]


def test_a_final_state_stops_its_selector(solo):
    ant = solo("agent: {cadence: 0, states: {top: {states: {a: {desire: A}, z: {desire: B, final: true}}}}}")
    ant.step(B=1)
    ant.step(A=1, B=0)
    assert ant.agent.active == ["top", "top.z"]


def test_a_parent_waits_for_its_children_except_in_an_emergency(solo):
    ant = solo(JOB.replace("WAIT", "true"))
    ant.step(A=1)
    assert ant.steps(3, A=0) == ["job"] * 3
    assert ant.step(D=1) == "idle"


def test_a_state_waits_for_its_tree(solo):
    ant = solo(JOB.replace("WAIT", "true"))
    ant.step(B=1)
    assert ant.steps(3, B=0) == ["errand"] * 3
    ant.answer("go")
    assert ant.step() == "idle"


def test_squad_graphs_nest_and_their_orders_add_up(solo):
    ant = solo("""
        squad:
          cadence: 0
          states:
            war:
              orders: [fight.kick]
              allow: {rest: 0.2}
              states: {early: {desire: 0.5}, late: {desire: S, allow: {rest: 0.6}, orders: [run]}}
        agent:
          cadence: 0
          states:
            rest: {desire: 0.5}
            run: {desire: ordered with 0.01}
            fight: {desire: 0.3, states: {punch: {desire: 0.2}, kick: {desire: 0.2}}}
    """)
    ant.step()
    assert (ant.agent.active, round(ant.agent.scores["rest"], 9), ant.agent.scores["run"]) == (
        ["fight", "fight.kick"],
        0.1,
        0,
    )
    ant.step(S=1)
    assert (ant.squad.active, round(ant.agent.scores["rest"], 9)) == (["war", "war.late"], 0.3)
    assert ant.agent.scores["run"] > 0


def test_rules_see_which_states_are_active(solo):
    ant = solo("""
        agent:
          cadence: 0
          states:
            top:
              parallel:
                legs: {states: {stand: {desire: 0.5}, run: {desire: A}}}
                gun: {states: {low: {desire: 0.1}, up: {desire: not active(top.legs.run)}}}
    """)
    ant.steps(2, A=1)
    assert ant.agent.active == ["top", "top.legs", "top.gun", "top.legs.run", "top.gun.low"]
