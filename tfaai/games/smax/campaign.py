"""The eight maps of the benchmark, their genomes, and the report on a series of episodes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

import tfaai
from tfaai.arrays import Array
from tfaai.files import BUNDLE
from tfaai.intervals import wilson_interval

if TYPE_CHECKING:
    from tfaai.games.smax.episodes import Outcomes

MAPS = ("2s3z", "3s5z", "5m_vs_6m", "10m_vs_11m", "27m_vs_30m", "3s_vs_5z", "6h_vs_8z", "3s5z_vs_3s6z")
GENOMES = BUNDLE / "assets" / "smax" / "genomes"


def genes_for(map_name: str, brain: tfaai.Brain) -> Array | None:
    """The genome that was evolved for the map, if there is one."""
    path = GENOMES / f"{map_name}.genome.json"
    if not path.is_file():
        return None
    return np.array([*tfaai.Genome.from_json(path.read_text("utf-8")).migrate(brain.genes).values()])


def report(outcomes: Mapping[str, "Outcomes"]) -> dict[str, Any]:
    """Every map has the same number of episodes, so the mean rate is that of them all.

    Its interval takes them as one sample, which errs on the wide side when the maps' rates differ.
    """
    won = np.concatenate([played.won for played in outcomes.values()])
    return {
        "mean_win_rate": float(won.mean()),
        "interval": wilson_interval(float(won.mean()), len(won)),
        "maps": {
            name: {
                "win_rate": float(played.won.mean()),
                "interval": wilson_interval(float(played.won.mean()), len(played.won)),
                "wins": int(played.won.sum()),
                "timeouts": int(played.timed_out.sum()),
                "mean_steps": float(played.steps.mean()),
                "mean_health_left": float(played.health.mean()),
            }
            for name, played in outcomes.items()
        },
    }
