"""A small top-down game that the bundled brains play in. Its rules are in sandbox/, in C."""

from tfaai.sandbox.loading import load_scenario
from tfaai.sandbox.match import STATISTIC_NAMES, Match, Result
from tfaai.sandbox.roster import Lineup
from tfaai.sandbox.scenario import Scenario

__all__ = ["STATISTIC_NAMES", "Lineup", "Match", "Result", "Scenario", "load_scenario"]
