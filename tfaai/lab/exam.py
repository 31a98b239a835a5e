"""Does one population beat another? Fitness cannot say, least of all when the enemy evolves too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tfaai.gai.breeding import Dice
from tfaai.gai.genome import Genome
from tfaai.lab.evolution import FIRST_SEED, mean_statistics, team_rows
from tfaai.lab.executor import Bout, Executor
from tfaai.lab.experiment import Experiment
from tfaai.lab.ladder import Pair, lead_of, merit_of, pair_of
from tfaai.sandbox import Lineup, Result
from tfaai.sandbox.scenario import MAX_BODIES

Populations: TypeAlias = Mapping[str, Sequence[Genome]]  # by faction


@dataclass(frozen=True)
class Verdict:
    """`challengers` and `holders` hold each faction's statistics: for each match, the mean of its agents."""

    record: Pair
    challengers: dict[str, list[dict[str, float]]]
    holders: dict[str, list[dict[str, float]]]


def exam_matches(experiment: Experiment, rounds: int) -> int:
    return rounds * (2 if len(experiment.factions) == 1 else 1)


def examine(
    experiment: Experiment, challengers: Populations, holders: Populations, rounds: int, seed: int, executor: Executor
) -> Verdict:
    """Each member of a team draws its own genome from the population. A drawn match counts as half a win.

    Factions take turns to field challengers against the others' holders. A lone faction has nobody to meet, so both
    populations play the scenario's opposition on each seed, and the one that did better wins the round.
    """
    teams = list(experiment.factions)

    def bout(number: int, challenger: str | None) -> Bout:
        dice, lineups = Dice(seed, "exam", number // len(teams)), {}
        match_seed = dice.below(FIRST_SEED)
        for team in teams:
            population = (challengers if team == challenger else holders)[team]
            lineups[team] = Lineup(genomes=Dice(seed, "draft", number, team).shuffled(population)[:MAX_BODIES])
        return Bout(experiment.exam_scenario, match_seed, lineups)

    turns = [(number, teams[number % len(teams)]) for number in range(rounds)]
    plan = [(number, side) for number, team in turns for side in ((team, None) if len(teams) == 1 else (team,))]
    rows: dict[tuple[bool, str], list[dict[str, float]]] = {}
    leads, merit = [], (0.0, 0.0)
    for (_, challenger), result in zip(plan, executor.play(bout(*each) for each in plan), strict=True):
        for team in teams:
            rows.setdefault((team == challenger, team), []).append(mean_statistics(team_rows(result, team)))
        if len(teams) > 1:
            leads.append(_outcome(result, challenger, teams))
        elif challenger:
            merit = merit_of(result, challenger)
        else:
            leads.append(lead_of(merit, merit_of(result, teams[0])))
    sides = ({team: rows.get((side, team), []) for team in teams} for side in (True, False))
    return Verdict(pair_of(("holders", "challengers"), leads), *sides)


def _outcome(result: Result, challenger: str | None, teams: Sequence[str]) -> int:
    return 0 if result.winner not in teams else 1 if result.winner == challenger else -1
