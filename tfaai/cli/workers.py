"""The options that say where matches are played, and the bar that counts them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tfaai.lab.executor import Executor

Workers = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Local processes. One for each core by default.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster, such as tcp://127.0.0.1:8786.")
]


def open_executor(workers: int | None, scheduler: str | None) -> "Executor":
    from tfaai.lab.cluster import Cluster
    from tfaai.lab.executor import local_executor

    if scheduler is None:
        return local_executor(workers)
    if workers is not None:
        raise typer.BadParameter("A cluster has its own workers. Leave out one of the two.", param_hint="--workers")
    if not re.fullmatch(r"(\w+://)?[^\s/]+:\d{1,5}", scheduler):
        raise typer.BadParameter("Give a host and a port, such as tcp://127.0.0.1:8786.", param_hint="--scheduler")
    return Cluster(scheduler)


@contextmanager
def with_progress(executor: "Executor", matches: int) -> Iterator["Executor"]:
    """The same executor, with a bar on standard error if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from tfaai.lab.executor import Bout, Executor
    from tfaai.sandbox import Result

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)
    task = bar.add_task("Matches", total=matches)

    class Counted(Executor):
        def play(self, bouts: Iterable[Bout]) -> Iterator[Result]:
            for result in executor.play(bouts):
                bar.advance(task)
                yield result

    with bar:
        yield Counted()
