"""What a world shows through the public API, as one flat mapping such as {"agent 3 active": ["fight"]}."""

DETAIL_EVERY = 16  # steps. Scores and keys take most of the room, and an error in them lasts.


def observe(world, detailed):
    """The decisions, and with `detailed` the numbers behind them."""
    seen = {
        "tick": world.tick,
        "time": world.time,
        "changes": [[change.kind, _label(change.who), change.name, change.request] for change in world.changes],
    }
    for squad in world.squads:
        for who in (squad, *squad.agents):
            facts = _of_squad(who) if who is squad else _of_agent(who)
            facts |= _decisions(who) | (_details(who) if detailed else {})
            seen |= {f"{_label(who)} {name}": value for name, value in facts.items()}
    for number, crowd in enumerate(world.crowds if detailed else ()):
        seen[f"crowd {number}"] = _of_crowd(crowd)
    return seen


def _label(who):
    return f"{type(who).__name__.lower()} {who.id}"


def _of_squad(squad):
    return {
        "brain": squad.brain.name,
        "intent": squad.intent,
        "agents": [agent.id for agent in squad.agents],
        "leader": None if squad.leader is None else squad.leader.id,
    }


def _of_agent(agent):
    targets = {f"target {kind}": agent[kind] for kind in agent.brain.targets}
    return {"alive": agent.alive, "tactic": agent.tactic, "role": agent.role} | targets


def _decisions(who):
    requests = [[request.id, request.verb, dict(request.params)] for request in who.requests]
    return {"active": list(who.active), "difficulty": who.difficulty, "requests": requests}


def _details(who):
    is_agent = hasattr(who, "tactic")
    keys = [key for key, facts in who.brain.keys.items() if (facts.scope == "agent") == is_agent]
    details = {f"key {key}": who[key] for key in keys}
    details |= {"scores": dict(who.scores), "log": [list(entry) for entry in who.log]}
    return details | ({"genome": dict(who.genome)} if is_agent else {})


def _of_crowd(crowd):
    requests = crowd.requests
    return {
        "agents": [agent.id for agent in crowd.agents],
        "alive": crowd.alive.tolist(),
        "tactics": crowd.tactics.tolist(),
        "intents": crowd.intents.tolist(),
        "scores": crowd.scores.tolist(),
        "requests": [column.tolist() for column in (requests.id, requests.agent, requests.verb, requests.params)],
    }
