"""The web page, played in Chromium with scripted keys and a scripted clock."""

import re
import shutil

import pytest

from examples.web import stages
from tests.engines.browsing import chromium, served, visit
from tfaai.api.world import link_of
from tfaai.sandbox.codes import DT

OPENING_TICKS = 20  # that the page plays before it shows a match
FRAME = 250  # milliseconds: the longest that the page plays in full


class Visitor:
    def __init__(self, page):
        self.page = page
        self.awaits("ready")

    def awaits(self, state):
        self.page.wait_for_selector(f"body[data-state={state}]")

    def choose(self, title, difficulty):
        self.page.get_by_label("Game").select_option(label=title)
        self.page.get_by_label("Difficulty").select_option(difficulty)
        self.page.wait_for_selector(f"#field[data-stage='{title}, {difficulty}']")

    def start(self):
        self.page.keyboard.press("Enter")
        self.awaits("playing")

    def play(self, seconds, *keys):
        for key in keys:
            self.page.keyboard.down(key)
        for _ in range(round(1000 * seconds / FRAME)):
            self.page.clock.fast_forward(FRAME)
        for key in keys:
            self.page.keyboard.up(key)

    def walk(self, route, *keys):
        for x, y in route:
            for _ in range(40):
                dx, dy = x - self.place[0], y - self.place[1]
                steps = [key for key, gap in zip("dasw", (dx, -dx, dy, -dy), strict=True) if gap > 0.7]
                if self.is_over or not steps:
                    break
                self.play(0.25, *steps, *keys)

    @property
    def place(self):
        return self.page.evaluate("[field.dataset.x, field.dataset.y].map(Number)")

    @property
    def is_over(self):
        return self.page.get_attribute("body", "data-state") == "over"


@pytest.fixture(scope="module")
def site(dist, tmp_path_factory):
    return shutil.copytree(dist / "web", tmp_path_factory.mktemp("site") / "play")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visitor(site, browser):
    options = {"stops_clock": True, "viewport": {"width": 640, "height": 640}}
    with served(site.parent) as home, visit(browser, f"{home}play/", "?seed=0", **options) as page:
        yield Visitor(page)


def digest_in_python(choice, difficulty):
    """Of the world, when a player who only walks down and to the right has died."""
    game, world, _ = stages.set_up(choice, difficulty)
    core, every = link_of(world).core, game.match[0].think_every
    over, tick = game.sandbox.play(core), 0
    while not over and game.bodies["alive"][game.controls["steered"]].all():
        if game.match[0].tick == OPENING_TICKS:
            game.controls["move_x"] = game.controls["move_y"] = 1
        if tick % every == 0:
            game.sandbox.tell(core)
            world.step(DT * every)
            game.sandbox.listen(core)
        over, tick = game.sandbox.play(core), tick + 1
    return world.digest()


def test_page_opens_as_a_file_and_shows_the_controls(site, browser):
    with visit(browser, site.as_uri(), "/index.html") as page:
        page.get_by_role("button", name="Play").click()
        page.locator("#minds .agent .tactic", has_text="prowl").first.wait_for()
        assert "aims and fires" in page.inner_text("#controls")


def test_keys_move_the_player_the_mouse_fires_and_a_pause_stops_all(visitor):
    visitor.start()
    x, y = visitor.place
    visitor.play(0.5, "ArrowDown")
    assert visitor.place[1] > y + 1 and abs(visitor.place[0] - x) < 1
    visitor.page.hover("#field")
    visitor.page.mouse.down()
    visitor.play(1)
    assert re.fullmatch("rifle: [678]", visitor.page.inner_text("#weapon"))
    visitor.page.keyboard.press("p")
    before = visitor.page.inner_text("main"), visitor.place
    visitor.play(2, "d")
    assert (visitor.page.inner_text("main"), visitor.place) == before


def test_every_game_shows_each_agents_tactic_and_reason(visitor):
    for choice in stages.CHOICES:
        visitor.choose(choice.title, choice.difficulties[-1])
        visitor.start()
        visitor.play(1)
        game, _, _ = stages.set_up(choice, choice.difficulties[-1])
        for column in ("tactic", "reason"):
            texts = visitor.page.locator(f"#minds .agent .{column}").all_inner_texts()
            assert len(texts) == len(game.bodies) - 1 and all(texts)


def test_player_who_walks_into_the_pack_loses_the_very_match_that_python_plays_and_can_restart(visitor):
    visitor.choose("The wolf pack", "deepwood")
    visitor.start()
    while not visitor.is_over:
        visitor.play(5, "s", "d")
    assert visitor.page.inner_text("#headline") == "You lose"
    assert "brought you down" in visitor.page.inner_text("#detail")
    assert visitor.page.get_attribute("#field", "data-digest") == digest_in_python(stages.CHOICES[0], "deepwood")
    visitor.start()
    assert visitor.page.inner_text("#clock") == "1:59"


def test_player_who_fights_beside_the_team_beats_the_easiest_pack(visitor):
    visitor.choose("The wolf pack", "meadow")
    visitor.start()
    visitor.play(4)
    visitor.walk([(4.5, 5.5), (4.5, 9.5), (10.5, 10), (15, 8)], "f")
    for _ in range(60):
        if "Kill" in visitor.page.inner_text("#objective") and not visitor.is_over:
            visitor.play(1, "f")
    visitor.walk([(16, 7.5), (27, 7.5), (31.5, 5.5), (36.5, 5.5), (36.5, 1.5)], "f")
    assert visitor.page.inner_text("#headline") == "You win"
    assert "of your shots hit" in visitor.page.inner_text("#detail")
