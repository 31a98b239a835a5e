"""Every kind of asset file, for `check` and `schema`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from tfaai.lab.experiment import ExperimentFile, read_experiment
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.models import MODELS
from tfaai.sandbox.loading import read_scenario
from tfaai.sandbox.scenario import ScenarioFile
from tfaai.testing.model import TestFile
from tfaai.testing.reading import read_suite


class Kind(NamedTuple):
    model: type[BaseModel]
    # For a kind that an application defines: reports a file's problems, or raises `AssetError` with them.
    check: Callable[[Path, Diagnostics], object] | None = None


KINDS = {name: Kind(model) for name, model in MODELS.items()}
KINDS["scenario"] = Kind(ScenarioFile, read_scenario)
KINDS["experiment"] = Kind(ExperimentFile, read_experiment)
KINDS["test"] = Kind(TestFile, read_suite)
