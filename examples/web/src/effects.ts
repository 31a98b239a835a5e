/** What happened lately, for drawing: shots, blasts, wounds and cries. None of it changes the game. */
import { codes } from "./data";
import type { Match } from "./match";

const CRIES = ["Awoo!", "ROAR!", "whimper", "?", "Alarm!", "hm"]; // as sandbox/vocabulary.c numbers them

export interface Effect {
  kind: "shot" | "blast" | "wound" | "cry";
  at: number;
  seconds: number;
  x: number;
  y: number;
  /** Where a shot ends. */
  to?: { x: number; y: number };
  radius?: number;
  text?: string;
}

export class Effects {
  all: Effect[] = [];
  /** Each body as it was before the last tick. */
  before: { x: number; y: number; hp: number; alive: number }[] = [];
  playerHurtAt = -Infinity;
  #missiles: { x: number; y: number; key: string; radius: number }[] = [];

  constructor(private readonly match: Match) {
    this.remember();
  }

  /** Call this before each tick. */
  remember(): void {
    this.before = this.match.tables.bodies.map(({ x, y, hp, alive }) => ({ x, y, hp, alive }));
    this.#missiles = this.#flying();
  }

  #flying() {
    const { tables, state } = this.match;
    return tables.missiles.slice(0, state.missiles).map(({ x, y, owner, until, weapon }) => {
      return { x, y, key: `${owner} ${until}`, radius: tables.weapons[weapon].splash };
    });
  }

  /** Call this after each tick. */
  notice(): void {
    const { tables, state, player } = this.match;
    const at = state.time;
    this.all = this.all.filter((effect) => at < effect.at + effect.seconds);
    for (const body of tables.bodies) {
      const { x, y } = body;
      const { melee, speed, splash } = tables.weapons[body.weapon];
      if (body.shot_at === at && melee) this.all.push({ kind: "blast", at, seconds: 0.25, x, y, radius: splash || 1 });
      if (body.shot_at === at && !melee && !speed) {
        this.all.push({ kind: "shot", at, seconds: 0.12, x, y, to: { x: body.shot_x, y: body.shot_y } });
      }
      const lost = Math.round(this.before[body.id].hp - body.hp);
      if (lost > 0) this.all.push({ kind: "wound", at, seconds: 0.6, x, y, text: `-${lost}` });
      if (lost > 0 && body === player) this.playerHurtAt = at;
    }
    const flying = this.#flying().map(({ key }) => key);
    for (const { key, ...place } of this.#missiles) {
      if (!flying.includes(key)) this.all.push({ kind: "blast", at, seconds: 0.3, ...place });
    }
    for (const { kind, who, what } of tables.deeds.slice(0, state.deeds)) {
      const { x, y } = tables.bodies[who];
      if (kind === codes.SAID) this.all.push({ kind: "cry", at, seconds: 1.2, x, y, text: CRIES[what] });
    }
  }
}
