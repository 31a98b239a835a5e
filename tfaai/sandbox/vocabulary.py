"""The names by which a brain reaches the game. sandbox/vocabulary.c lists those that a tick uses."""

from tfaai._core import sandbox_targets, sandbox_words
from tfaai.sandbox.armoury import WEAPONS

_WORDS = sandbox_words()

AGENT_KEYS = _WORDS["AGENT_KEYS"]
SQUAD_KEYS = _WORDS["SQUAD_KEYS"]
TARGETS = sandbox_targets()  # for each kind, the last parts of the keys that a candidate may have
VERBS = _WORDS["VERBS"]
PARAMS = _WORDS["PARAMS"]
CRIES = _WORDS["CRIES"]
WORDS = (*_WORDS["PLACES"], *WEAPONS, *CRIES)

# Profile keys that replace a figure of the body's build, and those that multiply one.
SKILLS = {
    "Diff.AimCone": "cone",
    "Diff.Reaction": "reaction",
    "Skill.Fov": "fov",
    "Skill.TurnRate": "turn",
    "Skill.Settle": "settle",
    "Skill.Footwork": "footwork",
    "Skill.Dodges": "dodges",
    "Skill.Leads": "leads",
}
FACTORS = {
    "Skill.Speed": "speed",
    "Area.Toughness": "max_hp",
    "Area.Power": "power",
    "Sector.Sight": "sight",
    "Sector.Hearing": "hearing",
}
