/** The menu, the notices, and the loop of frames. */
import { missions } from "./data";
import { Effects } from "./effects";
import { Input } from "./input";
import { DT, Match } from "./match";
import { element, Panels, show, summaryOf } from "./panels";
import { Sandbox } from "./sandbox";
import { Scene } from "./scene";

type State = "loading" | "ready" | "playing" | "paused" | "over" | "broken";

const LONGEST_FRAME = 0.25; // seconds; after a longer one the game falls behind the clock
const PANEL_TICKS = 5; // between changes of the words, so that they can be read
const LARGEST_SEED = 2 ** 31 - 2;
const HEADLINES = { won: "You win", lost: "You lose", drawn: "A draw" };

const field = element<HTMLCanvasElement>("field");
const missionMenu = element<HTMLSelectElement>("mission");
const difficultyMenu = element<HTMLSelectElement>("difficulty");
const go = element<HTMLButtonElement>("go");
const input = new Input(field, () => state === "playing");
const loading = Sandbox.load();

let state: State = "loading";
let game: { match: Match; effects: Effects; scene: Scene; panels: Panels } | undefined;
let openings = 0;
let unplayed = 0; // seconds
let lastFrame = 0;

function enter(next: State, headline = "", detail = "", button = ""): void {
  document.body.dataset.state = state = next;
  show(element("headline"), headline);
  show(element("detail"), detail);
  show(go, button);
  go.hidden = !button;
  game?.panels.update();
  game?.scene.draw(1);
  if (next === "playing") (document.activeElement as HTMLElement | null)?.blur();
}

function fail(error: unknown): void {
  game = undefined;
  enter("broken", "The game cannot run", String(error));
  console.error(error);
}

/** For scripts that play the page, which cannot read a canvas. */
function describe(match: Match): void {
  const { mission, stage, player, result } = match;
  const place = { x: player.x.toFixed(1), y: player.y.toFixed(1) };
  const digest = result ? match.digest : "";
  Object.assign(field.dataset, place, { stage: `${mission.title}, ${stage.difficulty}`, digest });
}

/** `?seed=N` in the address plays the same match each time. */
function chooseSeed(): number {
  const given = new URLSearchParams(location.search).get("seed") ?? "";
  return /^\d{1,9}$/.test(given) ? Number(given) : 1 + Math.floor(Math.random() * LARGEST_SEED);
}

async function open(playsAtOnce: boolean): Promise<void> {
  const opening = ++openings;
  const mission = missions[missionMenu.selectedIndex];
  const begin = await Match.prepare(await loading, mission, mission.stages[difficultyMenu.selectedIndex], chooseSeed());
  if (opening !== openings) return; // the visitor has chosen again
  const match = begin();
  const effects = new Effects(match);
  game = { match, effects, scene: new Scene(field, match, effects), panels: new Panels(match) };
  unplayed = 0;
  describe(match);
  if (playsAtOnce) enter("playing");
  else enter("ready", mission.title, `You are the yellow one. ${mission.goal}`, "Play (Enter)");
}

function chooseMission(): void {
  const names = missions[missionMenu.selectedIndex].stages.map((stage) => stage.difficulty);
  const hint = (nth: number) => (nth === 0 ? " (easiest)" : nth === names.length - 1 ? " (hardest)" : "");
  difficultyMenu.replaceChildren(...names.map((name, nth) => new Option(name + hint(nth), name)));
  difficultyMenu.selectedIndex = 1;
  open(false).catch(fail);
}

function proceed(): void {
  if (state === "over") open(true).catch(fail);
  else if (state === "ready" || state === "paused") enter("playing");
}

function pause(): void {
  if (state === "playing") enter("paused", "Paused", "Read their minds below.", "Go on (P)");
}

function play(seconds: number): void {
  if (!game) return;
  const { match, effects, scene, panels } = game;
  for (unplayed += seconds; unplayed >= DT && !match.result; unplayed -= DT) {
    input.steer(match);
    effects.remember();
    match.tick();
    effects.notice();
    panels.notice();
    if (match.state.tick % PANEL_TICKS === 0) panels.update();
  }
  describe(match);
  if (!match.result) return scene.draw(unplayed / DT);
  enter("over", HEADLINES[match.result], summaryOf(match), "Play again (Enter)");
}

function frame(time: number): void {
  try {
    if (state === "playing") play(Math.min((time - lastFrame) / 1000, LONGEST_FRAME));
  } catch (error) {
    fail(error);
  }
  lastFrame = time;
  requestAnimationFrame(frame);
}

missionMenu.replaceChildren(...missions.map((mission) => new Option(mission.title)));
missionMenu.addEventListener("change", chooseMission);
difficultyMenu.addEventListener("change", () => void open(false).catch(fail));
element("restart").addEventListener("click", () => void open(true).catch(fail));
go.addEventListener("click", proceed);
addEventListener("blur", pause);
addEventListener("resize", () => game?.scene.draw(1));
addEventListener("keydown", ({ code, repeat, target }) => {
  if (repeat) return;
  if (code === "Enter" && !(target instanceof HTMLButtonElement)) proceed();
  else if (code === "KeyP" || code === "Escape") (state === "paused" ? proceed : pause)();
});
chooseMission();
requestAnimationFrame(frame);
