"""Checks a case before it runs, by following who is in its world, and with which brain, from step to step."""

from collections.abc import Mapping

from tfaai.brain import full_name
from tfaai.model import Report, Where
from tfaai.testing.actions import ActionCheck, id_in
from tfaai.testing.brains import Brains, TestedBrain
from tfaai.testing.cast import WORLD, Cast
from tfaai.testing.expectations import ExpectationCheck
from tfaai.testing.model import ACTIONS, MOST_AGENTS, TIMES, Case, SpawnedAgent, Step, TestFile
from tfaai.testing.timing import count_steps

MOST_WORLD_STEPS = 100_000  # of one case
MOST_TURNS = 10_000_000  # of one case: its steps of the world, times its agents and squads, times the `never`s in force
MOST_SAVES = 100


def check_case(file: TestFile, name: str, brains: Brains, report: Report, is_whole: bool) -> None:
    """`is_whole` is false if faulty entries were dropped from the file, so that what it lacks is no new problem."""
    written, where = file.cases[name], ("cases", name)
    case = file.settled(written)

    def place_of(field: str) -> Where:
        return (*where, field) if written.has(field) else (field,)

    if is_whole and not any(step.has("expect") or step.has("never") for step in case.steps):
        report.error(where, "vacuous", f"'{name}' expects nothing, so it cannot fail. Add a step with 'expect'.")
    if case.brain is None:
        if is_whole:
            report.error(where, "missing-field", "'brain' is missing. Add it to the file, or to each case.")
        return
    params = {
        param: (*where, "params", param) if param in written.params else ("params", param) for param in case.params
    }
    if tested := brains.load(case.brain, place_of("brain"), case.params, params):
        walk = _Walk(case, tested, brains, params, report, is_whole)
        walk.start({field: place_of(field) for field in ("squads", "agents", "answers")})
        walk.steps((*where, "steps"))


class _Walk:
    def __init__(
        self,
        case: Case,
        tested: TestedBrain,
        brains: Brains,
        params: Mapping[str, Where],
        report: Report,
        is_whole: bool,
    ) -> None:
        self._case, self._brains, self._params, self._report, self._is_whole = case, brains, params, report, is_whole
        self._tested, self._cast = tested, Cast(list(case.squads))
        self._actions = ActionCheck(tested.brain, report)
        self._saves: dict[str, tuple[TestedBrain, Cast]] = {}
        self._bans: list[tuple[Step, Where]] = []  # the steps whose `never` lasts to the end
        self._spawned = self._world_steps = self._turns = 0
        self._offered: dict[str, set[int]] = {}
        for target, candidates in (entry for step in case.steps for entry in step.offer.items()):
            self._offered.setdefault(target, set()).update(n for n in map(id_in, candidates) if n is not None)

    def start(self, places: Mapping[str, Where]) -> None:
        brain = self._tested.brain
        for name, squad in self._case.squads.items():
            where = (*places["squads"], name)
            self._actions.name(squad.difficulty, (*where, "difficulty"), "difficulty", brain.difficulties)
            if name == WORLD:
                self._report.error(where, "duplicate", "'world' stands for everyone. Give the squad another name.")
        self._spawn(self._case.agents, places["agents"])
        for verb in self._case.answers:
            self._actions.name(verb, (*places["answers"], verb), "verb", brain.verbs)

    def steps(self, where: Where) -> None:
        for number, step in enumerate(self._case.steps):
            at = (*where, number)
            if self._report.intact(at):
                self._shape(step, at)
            if not self._change_brain(step, at):
                return
            self._change_cast(step, at)
            if self._are_known(step.who, (*at, "who")):
                self._give(step, at)
                self._expect(step, at, is_new=True)
            self._count_time(step, at)
            is_last = all(later.seconds is None for later in self._case.steps[number:]) if step.never else False
            if is_last and self._is_whole:
                message = "No time passes after this 'never', so it cannot fail. Add 'for: SECONDS'."
                self._report.error((*at, "never"), "vacuous", message)

    def _shape(self, step: Step, where: Where) -> None:
        error = self._report.error
        actions, times = ([field.rstrip("_") for field in fields if step.has(field)] for fields in (ACTIONS, TIMES))
        for first, second, *_ in (fields for fields in (actions, times) if len(fields) > 1):
            error(
                (*where, second), "misplaced", f"A step cannot have both '{first}' and '{second}'. Make it two steps."
            )
        for field in ("who", "never", "patch", *actions):
            if step.has(field) and not getattr(step, field) and self._report.intact((*where, field)) and self._is_whole:
                error((*where, field), "vacuous", f"'{field}' is empty. Fill it in, or remove it.")
        looks = step.has("expect") or step.has("never")
        if not (actions or times or looks):
            error(where, "vacuous", "This step does nothing. Give it an action, a time to 'run' or an 'expect'.")
        elif step.has("who") and not (looks or {"write", "offer", "send", "answer"}.intersection(actions)):
            error((*where, "who"), "misplaced", "'who' goes with write, offer, send, answer, expect or never.")
        if step.has("never") and times not in ([], ["for"]):
            error((*where, times[0]), "misplaced", f"'never' does not go with '{times[0]}'. Write 'for'.")
        elif times in (["within"], ["for"]) and not looks:
            error((*where, times[0]), "misplaced", f"'{times[0]}' needs an 'expect'. To let time pass, write 'run'.")
        if step.has("patch") and not step.has("restore"):
            error((*where, "patch"), "misplaced", "'patch' goes with 'restore'. In a running world, write 'reload'.")
        if step.has("offer") and not step.has("who"):
            error(where, "missing-field", "An offer is made to an agent, a squad or the world. Add 'who'.")

    def _change_brain(self, step: Step, where: Where) -> bool:
        """False if the rest cannot be checked, since its brain is not known."""
        tested: TestedBrain | None = self._tested
        if step.restore is not None:
            if not self._actions.name(step.restore, (*where, "restore"), "save", self._saves):
                return False
            tested, self._cast = self._saves[step.restore][0], self._saves[step.restore][1].copy()
        if file := step.patch or step.reload:
            at = (*where, "patch" if step.patch else "reload")
            tested = self._brains.load(file, at, self._case.params, self._params)
            if tested and (new := full_name(tested.brain)) != (old := full_name(self._tested.brain)):
                self._report.error(at, "bad-value", f"This is {new}, and no edit of {old}. Give it that name.")
        if tested and tested is not self._tested:
            self._tested, self._actions = tested, ActionCheck(tested.brain, self._report)
            for ban in self._bans:
                self._expect(*ban, is_new=False)
        return tested is not None

    def _change_cast(self, step: Step, where: Where) -> None:
        self._spawn(step.spawn, (*where, "spawn"))
        for field in ("kill", "respawn", "remove"):
            if step.has(field) and self._are_known(getattr(step, field), (*where, field)):
                self._has_agents(getattr(step, field), (*where, field))
        for name in self._cast.agents(step.remove):
            del self._cast.squad_of[name]
        for who, squad in step.move.items():
            at = (*where, "move", who)
            if self._are_known([who], at) and self._actions.name(squad, at, "squad", self._cast.squads):
                self._has_agents([who], at)
                self._cast.squad_of |= dict.fromkeys(self._cast.agents([who]), squad)
        if step.save is not None:
            self._saves[step.save] = self._tested, self._cast.copy()
            if len(self._saves) > MOST_SAVES:
                self._report.error(where, "limit", f"A case keeps at most {MOST_SAVES} saves. Use a name again.")

    def _spawn(self, agents: Mapping[str, SpawnedAgent], where: Where) -> None:
        for name, agent in agents.items():
            at = (*where, name)
            self._spawned += agent.count or 1
            if self._spawned > MOST_AGENTS:
                self._report.error(at, "limit", f"A case spawns at most {MOST_AGENTS} agents. Use fewer.")
            if name in self._cast:
                self._report.error(at, "duplicate", f"'{name}' already names someone in this case. Use another name.")
            self._actions.agent(agent, at)
            self._actions.name(agent.squad, (*at, "squad"), "squad", self._cast.squads)
            self._cast.spawn(name, agent)

    def _are_known(self, who: list[str], where: Where) -> bool:
        for place, name in enumerate(who):
            if name not in self._cast:
                self._report.unknown((*where, place), "agent", name, self._cast.names)
        return all(name in self._cast for name in who)

    def _has_agents(self, who: list[str], where: Where) -> None:
        for name in dict.fromkeys(who) if self._is_whole else ():
            if not self._cast.agents([name]):
                self._report.error(where, "vacuous", f"'{name}' has no agents at this step. Spawn or move one there.")

    def _give(self, step: Step, where: Where) -> None:
        actions, brain = self._actions, self._tested.brain
        for key, value in step.write.items():
            actions.write(key, value, (*where, "write", key))
        for scope in {WORLD if name == WORLD else self._graph_of(name) for name in step.who} if step.has("who") else ():
            for target, candidates in step.offer.items():
                actions.offer(scope, target, candidates, (*where, "offer", target))
        for place, event in enumerate(step.send):
            actions.name(event, (*where, "send", place), "event", brain.events)
        for verb in step.answer:
            actions.name(verb, (*where, "answer", verb), "verb", brain.verbs)
        is_for_agents = any(brain.keys[key].scope == "agent" for key in step.write if key in brain.keys)
        if is_for_agents or step.answer or step.expect or step.never:
            self._has_agents(step.who, (*where, "who"))

    def _graph_of(self, name: str) -> str:
        return "squad" if name in self._cast.squads else "agent"

    def _expect(self, step: Step, where: Where, is_new: bool) -> None:
        """A `never` that lasts is checked again for each brain that comes later."""
        graphs = sorted({self._graph_of(name) for name in step.who})
        agents = len(self._cast.agents(step.who))
        lasts = bool(step.never) and step.for_ is None
        may_grow = lasts and any(later.spawn or later.move or later.restore for later in self._case.steps)
        check = ExpectationCheck(self._tested, self._report, graphs, agents, self._offered)
        if step.expect and is_new:
            check.check(step.expect, (*where, "expect"))
        if may_grow:
            check = ExpectationCheck(self._tested, self._report, graphs, MOST_AGENTS, self._offered)
        for nth, never in enumerate(step.never):
            check.check(never, (*where, "never", nth))
        if lasts and is_new:
            self._bans.append((step, where))

    def _count_time(self, step: Step, where: Where) -> None:
        steps = 0 if step.seconds is None else count_steps(step.seconds, self._case.dt)
        self._world_steps += steps
        bans = sum(len(ban.never) for ban, _ in self._bans) + len(step.never) * (step.for_ is not None)
        self._turns += steps * (len(self._cast.squad_of) + len(self._cast.squads)) * max(1, bans)
        if self._world_steps > MOST_WORLD_STEPS or self._turns > MOST_TURNS:
            limits = f"{MOST_WORLD_STEPS} steps of the world, and {MOST_TURNS} times an agent or squad is stepped"
            self._report.error(where, "limit", f"A case runs for at most {limits}. Shorten it, or raise 'dt'.")
