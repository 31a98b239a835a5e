"""The guards do what the example says, judged by what happens in the yard."""

import cmath
import copy
import math
from itertools import groupby, pairwise
from typing import NamedTuple

import pytest

import tfaai

SEEDS = range(3)


class Guard(NamedTuple):
    position: complex
    tactic: str
    role: str
    cover: int | None  # that it has reserved
    is_in_cover: bool
    is_shooting: bool
    sees: bool


class Moment(NamedTuple):
    time: float
    intent: str
    intruder: complex
    guards: list[Guard]
    effects: list  # that are new


def moment_of(game):
    guards = [
        Guard(
            body.position,
            agent.tactic,
            agent.role,
            agent["cover"] if "fight.legs.take_cover" in agent.active else None,
            agent["InCover"],
            "fight.hands.shoot" in agent.active,
            agent["Threat.LOS"] == 1,
        )
        for agent, body in game.guards
    ]
    scene = game.scene
    effects = [effect for effect in scene.effects if effect.time == scene.time]
    return Moment(scene.time, game.squad.intent, scene.intruder, guards, effects)


def play(game, seconds, steer=None):
    end, moments = game.scene.time + seconds, []
    while game.scene.time < end:
        game.step(steer)
        moments.append(moment_of(game))
    return moments


def effects_of(moments, verb):
    return [effect for moment in moments for effect in moment.effects if effect.verb == verb]


def runs(values):
    return [value for value, _ in groupby(values)]


@pytest.fixture(scope="module")
def stealth(script):
    return script("stealth")


@pytest.fixture(scope="module", params=SEEDS)
def story(stealth, request):
    """One round of the intruder's route."""
    return play(stealth.new_game(request.param), stealth.ROUTE[-1][0])


def ahead_of_ann(stealth, seed, metres):
    """A game in which only Ann can see the intruder, who stands that far in front of her."""
    game = stealth.new_game(seed)
    ann, *others = game.scene.guards
    ann.position, ann.heading, game.scene.intruder = 18 + 2j, math.pi / 2, 18 + 2j + metres * 1j
    for body in others:
        body.position, body.heading = 37 + 21j, 0
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_guards_who_see_nothing_walk_their_beats_in_order(stealth, seed):
    moments = play(stealth.new_game(seed), 36, steer=0j)
    for number, beat in enumerate(stealth.yard.BEATS.values()):
        visited = runs(at for moment in moments if (at := moment.guards[number].position) in beat)
        assert visited[: len(beat) + 1] == [*beat, beat[0]]
    assert {guard.tactic for moment in moments for guard in moment.guards} == {"patrol"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_guard_notices_gradually_and_sooner_from_near(stealth, seed):
    near, far = (effects_of(play(ahead_of_ann(stealth, seed, metres), 3, 0j), "shout")[0].time for metres in (2, 8))
    assert 0.5 < near < far - 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_glimpse_draws_one_guard_to_the_last_known_position(stealth, seed):
    game = ahead_of_ann(stealth, seed, 9)
    moments = play(game, 1, 0j)
    last_seen, game.scene.intruder = game.scene.intruder, 20 + 24j
    moments += play(game, 18, 0j)
    anns = [moment.guards[0] for moment in moments]
    assert runs(ann.tactic for ann in anns) == ["patrol", "notice", "investigate", "patrol"]
    assert last_seen in [ann.position for ann in anns if ann.tactic == "investigate"]
    assert {moment.intent for moment in moments} == {"calm"}


def test_a_shout_brings_guards_who_have_not_seen_the_intruder(story):
    start = next(number for number, moment in enumerate(story) if moment.intent == "combat")
    assert effects_of(story[start - 30 : start], "shout")
    assert not all(guard.sees for guard in story[start].guards)
    assert {guard.tactic for guard in story[start + 10].guards} == {"fight"}


def test_cover_is_reserved_by_one_guard_at_a_time(story):
    reserved = [[guard.cover for guard in moment.guards if guard.cover is not None] for moment in story]
    assert all(len(set(spots)) == len(spots) for spots in reserved)
    assert max(map(len, reserved)) == 4


def test_two_attack_at_a_time_and_all_get_a_turn(story):
    assert max(sum(guard.is_shooting for guard in moment.guards) for moment in story) == 2
    assert max(len(effects_of([moment], "shoot")) for moment in story) <= 2
    assert all(any(moment.guards[number].is_shooting for moment in story) for number in range(4))


def test_a_suppressor_fires_from_cover_while_a_flanker_moves_round(story):
    def by_role(moment, role):
        return [guard for guard in moment.guards if guard.role == role]

    assert any(
        any(guard.is_shooting and guard.is_in_cover for guard in by_role(moment, "suppressor"))
        and any(guard.cover is not None and not guard.is_in_cover for guard in by_role(moment, "flanker"))
        for moment in story
    )
    crossfire = [
        abs(cmath.phase((flanker.position - moment.intruder) / (suppressor.position - moment.intruder)))
        for moment in story
        for flanker in by_role(moment, "flanker")
        for suppressor in by_role(moment, "suppressor")
        if all(guard.is_shooting and guard.is_in_cover and guard.sees for guard in (flanker, suppressor))
    ]
    assert max(crossfire) > math.radians(80)


def test_the_squad_has_one_grenade_cooldown(story):
    times = [grenade.time for grenade in effects_of(story, "throw")]
    assert 2 <= len(times) <= 3
    assert all(later - time > 4 - 1e-6 for time, later in pairwise(times))


def test_they_search_from_the_last_known_position_and_then_go_back_to_their_beats(stealth, story):
    assert runs(moment.intent for moment in story)[-3:] == ["combat", "sweep", "calm"]
    last_seen = [moment for moment in story if any(guard.sees for guard in moment.guards)][-1]
    visited = {
        guard.position
        for moment in story
        if moment.time > last_seen.time and moment.intent == "sweep"
        for guard in moment.guards
    }
    assert min(abs(place - last_seen.intruder) for place in visited) < 0.2
    assert len(visited & set(stealth.yard.NOOKS)) >= 4
    assert {guard.tactic for guard in story[-1].guards} == {"patrol"}


def test_nobody_walks_through_a_wall_or_a_crate(stealth, story):
    places = {guard.position for moment in story for guard in moment.guards} | {moment.intruder for moment in story}
    assert not [place for place in places for box in stealth.yard.WALLS + stealth.yard.CRATES if box.holds(place)]


def test_a_new_host_goes_on_identically_from_a_snapshot_and_the_physical_scene(script, stealth):
    """It is a new run of the script too, so no global can carry anything over."""
    game, intents = stealth.new_game(), set()
    for _ in range(8):
        world, scene = tfaai.World.from_snapshot(game.world.snapshot()), copy.deepcopy(game.scene)
        twin = script("stealth").Game(world, scene)
        for _ in range(round(7.7 / stealth.DT)):
            game.step()
            twin.step()
        assert (repr(twin.scene), twin.world.digest()) == (repr(game.scene), game.world.digest())
        intents.add(game.squad.intent)
    assert intents == {"calm", "combat", "sweep"}


def test_the_worlds_seed_is_the_only_chance(stealth):
    first, again, other = (play(stealth.new_game(seed), 5)[-1] for seed in (1, 1, 2))
    assert first == again != other


def test_it_tells_its_story_without_a_window(script, capsys):
    script("stealth", "__main__", "--headless")
    told = {line.split()[-1] for line in capsys.readouterr().out.splitlines()}
    assert told >= {"patrol", "notice", "investigate", "call", "fight", "shoot", "grenade", "search"}


def test_its_window_draws_until_it_is_closed(script, frames, pygame):
    start = script("stealth", "__main__").ROUTE[0][1] * 24
    assert len(frames) == 3
    assert frames[-1].get_at((int(start.real), int(start.imag))) == pygame.Color("white")


def test_its_window_can_draw_every_part_of_the_story(stealth, pygame, monkeypatch):
    monkeypatch.syspath_prepend(stealth.Path(stealth.__file__).parent)
    from yard_window import COLOURS, Window, pixel

    pygame.display.init()
    pygame.font.init()
    game, window, drawn = stealth.new_game(), Window(stealth.SIGHT, stealth.HALF_ANGLE), set()
    for _ in range(110):
        play(game, 0.5)
        showing = {agent.tactic for agent in game.squad.agents} | {effect.verb for effect in game.scene.effects}
        if showing <= drawn and "throw" not in showing:
            continue
        window.draw(game)
        agent, body = game.guards[-1]  # who is drawn on top
        assert window.screen.get_at(pixel(body.position)) == COLOURS[agent.tactic]
        drawn |= showing
    pygame.quit()
    assert drawn == {*COLOURS, "shoot", "throw", "shout"}
