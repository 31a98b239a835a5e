"""Shows a match to a person: live while it lasts, and as tables when it is over."""

import time

from rich import box
from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from tfaai.sandbox.match import Match, Result
from tfaai.sandbox.screen import colour, draw
from tfaai.sandbox.story import Narrator, spoken

FRAME_SECONDS = 1 / 15
LONGEST_LAG = 0.25  # after a longer pause the match goes on from where it was, and does not race to catch up
COLUMNS = {
    "kills": "Kills",
    "deaths": "Deaths",
    "damage_dealt": "Dealt",
    "damage_taken": "Taken",
    "pickups": "Pickups",
    "captures": "Captures",
    "returns": "Returns",
}


def show(match: Match, console: Console) -> Narrator:
    """Play the match out: drawn in real time on a terminal, and otherwise told as a story, without waiting."""
    narrator = Narrator(match)
    if not console.is_terminal or console.is_dumb_terminal:
        while not match.over:
            for line in narrator.step():
                console.print(Text(line), soft_wrap=True)
        return narrator
    narrator.step()  # so that the first frame has decisions to show
    with Live(console=console, auto_refresh=False, vertical_overflow="crop") as live:
        started = time.monotonic()
        while not match.over:
            started = max(started, time.monotonic() - match.time - LONGEST_LAG)
            while not match.over and match.time < time.monotonic() - started:
                narrator.step()
            live.update(draw(narrator, console.width, console.height), refresh=True)
            time.sleep(FRAME_SECONDS - time.monotonic() % FRAME_SECONDS)
    return narrator


def outcome(result: Result) -> Text:
    verdict = f"Winner: {result.winner}" if result.winner else "A draw"
    scores = ", ".join(f"{team} {score}" for team, score in result.scores.items())
    return Text(
        f"{verdict}, after {result.seconds:.0f} s{f' ({scores})' if any(result.scores.values()) else ''}.", "bold"
    )


def scoreboard(result: Result) -> Table:
    shown = [name for name in COLUMNS if any(agent[name] for agent in result.agents)]
    table = Table("Agent", "Team", *(COLUMNS[name] for name in shown), box=box.SIMPLE_HEAD)
    for agent in result.agents:
        team = Text(agent["team"], colour(list(result.scores).index(agent["team"])))
        table.add_row(Text(agent["name"]), team, *(f"{agent[name]:.0f}" for name in shown))
    return table


def characters(narrator: Narrator) -> Table:
    """The first squad's members: the genes that set each apart, and what it did with them."""
    match = narrator.match
    table = Table("Name", "Strongest genes", "Time spent", "Damage", "Fate", box=box.SIMPLE_HEAD)
    for recruit, ticks, agent in zip(match.units[0].recruits, narrator.ticks, match.result().agents, strict=False):
        genes = sorted(recruit.genome.items(), key=lambda gene: -gene[1])[:2]
        table.add_row(
            Text(recruit.name),
            ", ".join(name for name, value in genes if value > 0.5),
            ", ".join(f"{spoken(tactic)} {spent / ticks.total():.0%}" for tactic, spent in ticks.most_common(2)),
            f"{agent['damage_dealt']:.0f}",
            f"{agent['hp']:.0%}" if agent["hp"] else "dead",
        )
    return table
