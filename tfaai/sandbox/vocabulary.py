"""The names by which a brain reaches the game. A brain declares the ones that it wants."""

from tfaai.sandbox.armoury import WEAPONS
from tfaai.sandbox.kernel.codes import Limb, Place, Verb

AGENT_KEYS = {
    "Self.HP": "hp",
    "Self.Armor": "armor",
    "Threat.Nearest": "nearest",
    "Threat.Focus": "focus",
    "Threat.LOS": "los",
    "Pressure.Ammo": "ammo",
    "Pressure.Suppression": "suppression",
    "Self.Ready": "ready",
    "Self.Firepower": "firepower",
    "Self.Carrying": "carrying",
    "Self.Ward": "is_ward",
    "Self.Leader": "is_ward",
    "Threat.Incoming": "danger",
    "Threat.Count": "enemies",
    "Noise.Level": "noise",
    "Allies.Count": "allies",
    "Allies.Distance": "ally_distance",
    "Home.Distance": "home_distance",
    "Territory.Strayed": "strayed",
    "Rally.Distance": "rally_distance",
    "Ward.Distance": "ward_distance",
    "Leader.Distance": "ward_distance",
    "OwnFlag.Distance": "own_flag_distance",
    "EnemyFlag.Distance": "enemy_flag_distance",
}
SQUAD_KEYS = {
    "Mode.Team": "has_mates",
    "Mode.Flags": "has_flags",
    "Mode.Points": "has_points",
    "Match.Lead": "lead",
    "Match.Elapsed": "elapsed",
    "Squad.Strength": "strength",
    "OwnFlag.Stolen": "flag_stolen",
    "EnemyFlag.Held": "flag_held",
    "Points.Held": "points_held",
    "Ward.HP": "ward_hp",
    "Leader.HP": "ward_hp",
    "Leader.Down": "ward_down",
    "Pack.Encircled": "encircled",
    "Clock.Hour": "hour",
    "Radio.Called": "called",
}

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

# Kinds of target: the candidates on offer, and the choice that the game acts on.
TARGETS = {
    "enemy": ("enemies", "enemy"),
    "prey": ("enemies", "enemy"),
    "intruder": ("enemies", "enemy"),
    "item": ("items", "pickup"),
    "weapon": ("weapons", "weapon"),
    "point": ("points", "point"),
}
TOKEN = "turn"  # a kind with one candidate and no keys, for a squad to ration by counting claims

# A candidate's key is known by its last part, so that Enemy.Distance and Prey.Distance are one sense.
CANDIDATE_KEYS = {
    "enemies": {
        "Distance": "distance",
        "Seen": "seen",
        "Age": "age",
        "HP": "hp",
        "Aiming": "aiming",
        "Winding": "winding",
        "Carrier": "carrier",
        "Ward": "is_ward",
        "WardDistance": "ward_distance",
        "LeaderDistance": "ward_distance",
        "Strayed": "trespass",
    },
    "items": {"Distance": "distance", "Health": "health", "Armor": "armor", "Weapon": "weapon", "Ammo": "ammo"},
    "weapons": {
        "Close": "close",
        "Medium": "medium",
        "Long": "long",
        "Splash": "splash",
        "Ammo": "ammo",
        "Held": "held",
    },
    "points": {
        "Distance": "distance",
        "HomeDistance": "home_distance",
        "Ours": "ours",
        "Contested": "contested",
        "Enemies": "enemies",
    },
}

VERBS = {
    "move_to": (Verb.MOVE_TO, Limb.LEGS),
    "follow": (Verb.FOLLOW, Limb.LEGS),
    "strafe": (Verb.STRAFE, Limb.LEGS),
    "hold": (Verb.HOLD, Limb.LEGS),
    "look": (Verb.LOOK, Limb.EYES),
    "scan": (Verb.SCAN, Limb.EYES),
    "shoot": (Verb.SHOOT, Limb.HANDS),
    "telegraph": (Verb.TELEGRAPH, Limb.HANDS),
    "strike": (Verb.STRIKE, Limb.HANDS),
    "reload": (Verb.RELOAD, Limb.HANDS),
    "dodge": (Verb.DODGE, Limb.REFLEX),
    "call": (Verb.CALL, Limb.REFLEX),
    "say": (Verb.SAY, Limb.VOICE),
}
PARAMS = ("place", "pace", "within", "around", "seconds", "sneak", "weapon", "cry")  # the order of Phrasebook.columns
PLACES = {place.name.lower(): place for place in Place} | {
    "prey": Place.ENEMY,
    "intruder": Place.ENEMY,
    "leader": Place.WARD,
}
CRIES = {
    "howl": "howls",
    "roar": "roars",
    "whimper": "whimpers",
    "query": 'calls "Who goes there?"',
    "alarm": 'shouts "Intruder!"',
    "shrug": 'mutters "Must have been the wind"',
}
WORDS = (*PLACES, *WEAPONS, *CRIES)
