"""How quickly a ten-minute match of 16 agents opens in the inspector, and how smoothly it scrubs.

    python -m benchmarks.inspector [--json] [--replay FILE]

Needs the `dev` extra, and Chromium on the PATH. Run it on a quiet machine: it times a browser by the wall clock.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import Figure, Target, print_report
from tfaai import load_replay
from tfaai.inspector.film import Film
from tfaai.inspector.pages import exported_page
from tfaai.sandbox import Match, load_scenario

SQUAD = {"brain": "mp/bot", "difficulty": "adept", "members": [{"body": "bot", "count": 8}]}
SCENARIO = {
    **{"kind": "scenario", "version": 1, "product": "mp", "mode": "ctf", "map": "mp/bastions"},
    **{"time_limit": 600, "score_limit": 1000, "respawn": 5},
    "squads": {
        "red": SQUAD | {"spawn": "A", "home": "X", "rally": "R"},
        "blue": SQUAD | {"spawn": "B", "home": "Y", "rally": "S"},
    },
}
OPENINGS = 5
MOVES = 300
# Drags the playhead across the whole match, and times each move until every panel shows the new frame.
SCRUB = """async (moves) => {
  const ruler = document.getElementById("ruler"), box = ruler.getBoundingClientRect(), waits = [];
  for (let move = 1; move <= moves; move++) {
    const shown = new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (document.body.dataset.shown.endsWith(` ${ruler.ariaValueNow}`)) done(watcher.disconnect());
      });
      watcher.observe(document.body, { attributeFilter: ["data-shown"] });
    });
    const started = performance.now();
    const clientX = box.left + (box.width * move) / moves;
    ruler.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX }));
    await shown;
    waits.push(performance.now() - started);
  }
  return waits;
}"""


def record(folder: Path) -> Path:
    (folder / "long.json").write_text(json.dumps(SCENARIO))
    match = Match(load_scenario(folder / "long.json"))
    with match.record(folder / "long.replay"):
        match.play()
    return folder / "long.replay"


def opened(browser: Browser, address: str) -> tuple[Page, float, float]:
    """A page in a fresh profile, the seconds until it showed its first decision, and the browser's CPU seconds."""
    session = browser.new_browser_cdp_session()

    def spent() -> dict[int, float]:
        return {each["id"]: each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]}

    page = browser.new_page(viewport={"width": 1440, "height": 900})
    before = spent()
    page.goto(address)
    page.wait_for_selector(".candidate")
    seconds = page.evaluate("performance.now()") / 1000
    return page, seconds, sum(cpu - before.get(process, 0) for process, cpu in spent().items())


def scrubbing(page: Page) -> list[Figure]:
    ruler, session = page.locator("#ruler").bounding_box(), page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        return next(
            m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration"
        )

    page.mouse.move(ruler["x"] + 1, ruler["y"] + 10)
    page.mouse.down()
    before, waits = busy(), page.evaluate(SCRUB, MOVES)
    return [
        Figure("scrub, page's CPU per move", (busy() - before) / MOVES * 1000, "ms", Target("<", 1000 / 60)),
        Figure("scrub, median wait", statistics.median(waits), "ms"),
        Figure("scrub, 95th percentile", statistics.quantiles(waits, n=20)[-1], "ms", Target("<", 100)),
    ]


def exported(browser: Browser, replay: Path, path: Path) -> list[Figure]:
    started = time.process_time()
    path.write_text(exported_page(Film(load_replay(replay), replay.name)), "utf-8")
    figures = [
        Figure("export, CPU", time.process_time() - started, "s"),
        Figure("size", path.stat().st_size / 1e6, "MB"),
    ]
    seconds = []
    for _ in range(OPENINGS):
        page, *taken = opened(browser, path.as_uri())
        seconds.append(taken)
        page.close()
    page, *_ = opened(browser, path.as_uri())
    wall, cpu = map(statistics.median, zip(*seconds, strict=True))
    figures += [Figure("open", wall, "s", Target("<", 3)), Figure("open, browser's CPU", cpu, "s"), *scrubbing(page)]
    page.close()
    return figures


def served(browser: Browser, replay: Path) -> list[Figure]:
    command, started = [sys.executable, "-m", "tfaai", "inspect", str(replay), "--port", "0"], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if word.startswith("http://"))
            launch = time.perf_counter() - started
            page, taken, cpu = opened(browser, address)
            page.wait_for_selector("body[data-loaded]", timeout=300_000)
            return [
                Figure("command to address", launch, "s"),
                Figure("open, first time", taken, "s", Target("<", 3)),
                Figure("open, browser's CPU", cpu, "s"),
                Figure("all decisions fetched", page.evaluate("performance.now()") / 1000, "s"),
                *scrubbing(page),
            ]
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--replay", type=Path, help="measure this recording instead")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        replay = options.replay or record(Path(folder))
        flags = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        sections = {"Exported": exported(browser, replay, Path(folder, "long.html")), "Served": served(browser, replay)}
    print_report(sections, options.json)


if __name__ == "__main__":
    main()
