/** From the keyboard and the mouse to the player's control. */
import type { Match } from "./match";
import type { Row } from "./sandbox";

const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  fire: ["Mouse"],
  fireAtNearest: ["KeyF"],
  dash: ["Space"],
  sneak: ["ShiftLeft", "ShiftRight"],
  reload: ["KeyR"],
  change: ["KeyQ"],
};
const GAME_KEYS = new Set(Object.values(KEYS).flat());

function nearestEnemy(match: Match): Row | undefined {
  const { player } = match;
  const apart = (body: Row) => Math.hypot(body.x - player.x, body.y - player.y);
  const seen = match.tables.bodies.filter((body) => body.alive && match.sees(player, body));
  return seen.sort((one, other) => apart(one) - apart(other))[0];
}

export class Input {
  readonly #held = new Set<string>();
  readonly #tapped = new Set<string>(); // since the last tick, so that the shortest press counts
  #pointer?: { x: number; y: number }; // as shares of the field
  #rounds: number[] = [];

  constructor(field: HTMLCanvasElement, isPlaying: () => boolean) {
    const press = (code: string) => {
      if (!this.#held.has(code)) this.#tapped.add(code);
      this.#held.add(code);
    };
    addEventListener("keydown", (event) => {
      if (!isPlaying() || !GAME_KEYS.has(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      press(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    field.addEventListener("pointerdown", (event) => isPlaying() && event.button === 0 && press("Mouse"));
    addEventListener("pointerup", () => this.#held.delete("Mouse"));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("pointermove", (event) => {
      const { left, top, width, height } = field.getBoundingClientRect();
      this.#pointer = { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
    });
  }

  #asks(action: keyof typeof KEYS): number {
    return Number(KEYS[action].some((code) => this.#held.has(code) || this.#tapped.has(code)));
  }

  /** Call this before each tick. */
  steer(match: Match): void {
    const { control, player, mission } = match;
    const locked = this.#asks("fireAtNearest") ? nearestEnemy(match) : undefined;
    const pointed = this.#pointer && { x: this.#pointer.x * mission.width, y: this.#pointer.y * mission.height };
    const target = locked ?? pointed;
    if (target) control.aim = Math.atan2(target.y - player.y, target.x - player.x);
    control.move_x = this.#asks("right") - this.#asks("left");
    control.move_y = this.#asks("down") - this.#asks("up");
    control.fires = locked ? 1 : this.#asks("fire");
    control.dashes = this.#asks("dash");
    control.crouches = this.#asks("sneak");
    control.reloads = this.#asks("reload");
    control.weapon = this.#weaponFor(match);
    this.#tapped.clear();
  }

  /** One that has just been picked up. Else the next, if the player asks for it or has run dry. */
  #weaponFor({ player, rounds }: Match): number {
    const found = rounds.findIndex((count, weapon) => count > 0 && this.#rounds[weapon] <= 0);
    this.#rounds = rounds;
    if (found >= 0) return found;
    const changes = KEYS.change.some((code) => this.#tapped.has(code)) || rounds[player.weapon] <= 0;
    const later = rounds.map((_, step) => (player.weapon + 1 + step) % rounds.length);
    return (changes ? later.find((weapon) => rounds[weapon] > 0) : undefined) ?? player.weapon;
  }
}
