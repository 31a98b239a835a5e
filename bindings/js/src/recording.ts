import type { Agent, Squad } from "./agents.js";
import { checkOptions, isObject, numberOf, recordOf, textOf } from "./arguments.js";
import { NONE, TAKE } from "./codes.js";
import { bytes, bytesAt, core, doubles, intAt, ints, out, spell, stage, stageTexts, textAt } from "./core.js";
import { failure, refuse, shown, TfaaiError } from "./errors.js";
import type { Link } from "./link.js";
import { Mind } from "./mind.js";
import { tfaai_body, tfaai_map } from "./structs.js";

/** Where something is, in the map's units with y downward, and in radians. */
export interface Body {
  /** An agent's id, or -2 and below for anything else. */
  id: number;
  x: number;
  y: number;
  facing?: number;
  fov?: number;
  sight?: number;
  /** From 0 to 1. */
  hp?: number;
  /** A place among the map's teams. */
  team?: number;
  /** A body's id. */
  target?: number;
  alive?: boolean;
  label?: string;
}

export interface MapOptions {
  /** What each character is. By default `#` is a wall. */
  legend?: Readonly<Record<string, string>>;
  /** The side of a square. */
  cell?: number;
  teams?: readonly string[];
}

const BODY_DEFAULTS = {
  id: undefined, x: undefined, y: undefined, facing: 0, fov: 0, sight: 0, hp: 1, team: 0, target: NONE, alive: 1,
};
const BODY_FIELDS = Object.keys(BODY_DEFAULTS) as (keyof typeof BODY_DEFAULTS)[];

function listOf<Item>(items: readonly Item[], what: string): Item[] {
  return Array.isArray(items) ? Array.from<Item>(items) : refuse(`${what} must be an array, not ${shown(items)}.`);
}

/** Made by `World.record`. It hands the bytes of a replay to the host, in whole blocks. */
export class Recording {
  readonly #link: Link;
  readonly #write: (block: Uint8Array) => unknown;
  readonly #flushEvery: number;
  #unflushed = 0; // seconds

  /** @internal */
  constructor(link: Link, write: (block: Uint8Array) => unknown, flushEvery: number) {
    this.#link = link;
    this.#write = write;
    this.#flushEvery = flushEvery;
    link.check(core.tfaai_start_recording(link.world));
    link.recorder = this;
    this.#take(TAKE.blocks);
  }

  /** What to call an agent or a squad. */
  name(who: Agent | Squad, name: string): void {
    if (!(who instanceof Mind) || who.link !== this.#link) refuse("Only the recorded world's members can be named.");
    this.#link.check(core.tfaai_record_name(this.#world, who.handle, stage(spell(textOf(name, "A name")))));
  }

  /** The ground, as a character for each square. */
  map(rows: readonly string[], options: MapOptions = {}): void {
    checkOptions(options, "legend", "cell", "teams");
    const cell = numberOf(options.cell ?? 1, "'cell'");
    const legend = recordOf(options.legend ?? { "#": "wall" }, "The legend");
    const lists = {
      rows: listOf(rows, "A map"),
      marks: legend.map(([mark]) => mark),
      meanings: legend.map(([, meaning]) => meaning),
      teams: listOf(options.teams ?? [], "The teams"),
    };
    const texts = Object.values(lists).flatMap((list) => list.map((text) => textOf(text, "Each part of a map")));
    const [map, pointers] = stageTexts(tfaai_map.sizeof, texts);
    let next = pointers;
    for (const [field, list] of Object.entries(lists)) {
      ints[(map + tfaai_map[field as keyof typeof lists]) >> 2] = next;
      next += 4 * list.length;
    }
    ints[(map + tfaai_map.row_count) >> 2] = lists.rows.length;
    ints[(map + tfaai_map.mark_count) >> 2] = legend.length;
    ints[(map + tfaai_map.team_count) >> 2] = lists.teams.length;
    doubles[(map + tfaai_map.cell) >> 3] = cell;
    this.#link.check(core.tfaai_record_map(this.#world, map));
  }

  /** Where everyone is after the latest step. */
  draw(bodies: readonly Body[]): void {
    const listed = listOf(bodies, "The bodies");
    const table = new Float32Array((listed.length * tfaai_body.sizeof) / 4);
    listed.forEach((body, nth) => {
      if (!isObject(body)) refuse(`A body must be an object with an id, an x and a y, not ${shown(body)}.`);
      for (const field of BODY_FIELDS) {
        const value = numberOf(body[field] ?? BODY_DEFAULTS[field], `A body's '${field}'`);
        table[(nth * tfaai_body.sizeof + tfaai_body[field]) / 4] = value;
      }
    });
    const labels = listed.map(({ label }) => (label === undefined ? label : textOf(label, "A label")));
    const [first, pointers] = stageTexts(table.byteLength, labels);
    bytes.set(new Uint8Array(table.buffer), first);
    this.#link.check(core.tfaai_record_bodies(this.#world, first, pointers, listed.length));
  }

  /** Writes every step so far. Call it when the game pauses. */
  flush(): void {
    this.#take(TAKE.all);
  }

  /** Writes what is left, and the mark of the end. */
  close(): void {
    if (this.#link.recorder === this) this.#take(TAKE.last);
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal */
  beforeStep(dt: number): void {
    this.#take(this.#unflushed >= this.#flushEvery ? TAKE.all : TAKE.blocks);
    this.#unflushed += dt;
  }

  get #world(): number {
    if (this.#link.recorder !== this) throw new TfaaiError("gone", "This recording has been closed.");
    return this.#link.world;
  }

  #take(take: number): void {
    const status = core.tfaai_take_recording(this.#world, take, out, out + 4);
    const size = intAt(out + 4);
    const block = size ? bytesAt(intAt(out), size) : undefined;
    const error = status ? failure(status, textAt(core.tfaai_message(this.#world))) : undefined;
    if (take !== TAKE.blocks) this.#unflushed = 0;
    if (error || take === TAKE.last) this.#drop();
    try {
      if (block) this.#write(block);
    } catch (cause) {
      this.#drop(); // the block is lost, so nothing may follow it
      const message = `The replay cannot be written (${String(cause)}). The world is not recording, and can go on.`;
      throw new TfaaiError("callback", message, { cause });
    }
    if (error) throw error;
  }

  #drop(): void {
    if (this.#link.recorder !== this) return;
    this.#link.recorder = undefined;
    core.tfaai_drop_recording(this.#link.world);
  }
}
