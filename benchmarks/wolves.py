"""The benchmarked brain: where it is, and its names in file order."""

from pathlib import Path

BRAIN = Path(__file__).resolve().parent.parent / "tests" / "cases" / "wolves.yaml"

INPUTS = ("Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression")
INTENTS = ("roam", "hunt", "withdraw")
TACTICS = ("wander", "track", "flank", "bite", "hide", "flee")
GENES = (
    "aggression",
    "caution",
    "curiosity",
    "patience",
    "teamwork",
    "leadership",
    "discipline",
    "greed",
    "mobility",
    "territoriality",
    "vengeance",
)
