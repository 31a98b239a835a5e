import type { Agent, Squad } from "./agents.js";
import {
  type Checked, type Flags, flagsOf, isList, isLongs, type Numbers, numbersOf, putFlags, putNumbers,
} from "./arguments.js";
import { AGENT, SQUAD } from "./codes.js";
import { bytesAt, core, doubles, doublesAt, intAt, ints, intsAt, longs, out, room, rooms } from "./core.js";
import { refuse, shown } from "./errors.js";
import { type Column, encodeRows, type Written } from "./keys.js";
import { Member } from "./member.js";
import { type Ids, type Offered, offerOf } from "./offers.js";
import type { RequestId } from "./request.js";
import { tfaai_request } from "./structs.js";

/** Open requests, agent by agent and oldest first. */
export interface CrowdRequests {
  readonly id: BigInt64Array;
  /** Its place in the crowd. */
  readonly agent: Int32Array;
  /** An index into `brain.verbs`. */
  readonly verb: Int32Array;
  /** Requests x `brain.params`. Text is an index into `brain.words`. It is NaN where a verb lacks the parameter. */
  readonly params: Float64Array;
}

function requestIdsOf(ids: BigInt64Array | readonly RequestId[]): BigInt64Array {
  if (isLongs(ids)) return ids;
  if (!isList(ids)) refuse(`Request ids must be an array, not ${shown(ids)}.`);
  return BigInt64Array.from(ids, (id) => {
    const fits = typeof id === "bigint" ? BigInt.asIntN(64, id) === id : Number.isSafeInteger(id);
    return fits ? BigInt(id) : refuse(`${shown(id)} is not the id of a request.`);
  });
}

/** Many squads of one size, made by `World.addCrowd`. Its arrays are flat, go squad by squad, and are copies. */
export class Crowd extends Member {
  #requestRoom = 16;

  /** The number of agents. */
  get length(): number {
    return this.field("squads") * this.field("size");
  }

  get agents(): Agent[] {
    return this.link.objects(this.handle, AGENT);
  }

  get squads(): Squad[] {
    return this.link.objects(this.handle, SQUAD);
  }

  /** Indexes into `brain.tactics`. They are -1 before the first step, and while dead. */
  get tactics(): Int32Array {
    return this.#states(AGENT, this.length);
  }

  /** Indexes into `brain.intents`, one for each squad, or -1. */
  get intents(): Int32Array {
    return this.#states(SQUAD, this.field("squads"));
  }

  #states(scope: number, count: number): Int32Array {
    const states = room(4 * count);
    this.link.check(core.tfaai_states(this.link.world, this.handle, scope, states));
    return intsAt(states, count);
  }

  /** Agents x `brain.tactics`. */
  get scores(): Float64Array {
    const count = this.length * this.known.brain.tactics.length;
    const scores = room(8 * count);
    this.link.check(core.tfaai_scores(this.link.world, this.handle, scores));
    return doublesAt(scores, count);
  }

  /** 1 or 0 for each agent. It is a copy, so to kill or respawn, assign a whole array. */
  get alive(): Readonly<Uint8Array> {
    const { length } = this;
    const flags = room(length);
    this.link.check(core.tfaai_get_alive(this.link.world, this.handle, flags));
    return bytesAt(flags, length);
  }

  set alive(mask: Flags) {
    const { link, length } = this;
    const wanted = flagsOf(mask, length, "'alive'");
    link.betweenSteps(() => {
      if (!this.exists) return [];
      const before = link.callbacks && this.alive;
      const flags = room(length);
      putFlags(flags, length, wanted);
      link.check(core.tfaai_set_alive(link.world, this.handle, flags));
      if (!before) return [];
      const after = this.alive;
      return link.handles(this.handle, AGENT).filter((_, place) => before[place] !== after[place]);
    });
  }

  /** One value for all, or one for each agent or squad. Points lie side by side, with two or three numbers each. */
  set(key: string, values: Numbers | Written | readonly Written[]): void {
    const { columns, count } = this.#find([key]);
    this.#write(columns, count, encodeRows(key, columns, values, count));
  }

  /** A number for each agent or squad, or three for a point. A tag is an index into its values, and -1 is none. */
  get(key: string): Float64Array {
    const { columns, count } = this.#find([key]);
    const rows = this.read([key]);
    const width = columns.length;
    return width === 1 ? rows : rows.map((_, at) => rows[(at % width) * count + Math.floor(at / width)]);
  }

  /** Several keys of one scope, as keys x agents or keys x squads: all of it, or none. A point takes three rows. */
  write(keys: readonly string[], values: Numbers): void {
    const { columns, count } = this.#find(keys);
    this.#write(columns, count, [numbersOf(values, columns.length * count, `Writing ${keys.join(", ")}`)]);
  }

  /** As `write` takes them. Given `into`, it fills that and makes no new array. */
  read(keys: readonly string[], into?: Float64Array): Float64Array {
    const { columns, count } = this.#find(keys);
    const size = columns.length * count;
    if (into !== undefined && !(into instanceof Float64Array && into.length === size)) {
      refuse(`'into' must be a Float64Array of length ${size}, not ${shown(into)}.`);
    }
    const [numbers, values] = this.#stageKeys(columns, size);
    this.link.check(core.tfaai_read(this.link.world, this.handle, numbers, columns.length, values, size));
    into?.set(doubles.subarray(values >> 3, (values >> 3) + size));
    return into ?? doublesAt(values, size);
  }

  #find(keys: readonly string[]): { columns: Column[]; count: number } {
    if (!Array.isArray(keys)) refuse(`Expected an array of key names, not ${shown(keys)}.`);
    const { contract } = this.known.brain;
    const columns: Column[] = [];
    for (const key of keys as readonly string[]) columns.push(...contract.find(key));
    const scope = columns.at(0)?.scope ?? "world";
    if (scope === "world" || columns.some((column) => column.scope !== scope)) {
      refuse(`A crowd takes agent keys or squad keys, one scope at a time, not [${keys.join(", ")}].`);
    }
    return { columns, count: scope === "agent" ? this.length : this.field("squads") };
  }

  #stageKeys(columns: Column[], size: number): number[] {
    const parts = rooms(4 * columns.length, 8 * size);
    columns.forEach((column, nth) => (ints[(parts[0] >> 2) + nth] = column.number));
    return parts;
  }

  #write(columns: Column[], count: number, rows: Checked[]): void {
    const size = columns.length * count;
    const length = size / rows.length;
    const [numbers, values] = this.#stageKeys(columns, size);
    rows.forEach((row, nth) => putNumbers(values + 8 * length * nth, length, row));
    this.link.check(core.tfaai_write(this.link.world, this.handle, numbers, columns.length, values, size));
  }

  /** Replaces every agent's candidates. `ids` is agents x candidates, with -1 for an empty place. */
  offer(kind: string, ids: Ids, values: Offered): void {
    const offer = offerOf(this.known.brain, kind, this.length, ids, values);
    this.link.check(core.tfaai_offer(this.link.world, this.handle, ...offer));
  }

  /** To the living agents, or to those in the mask. */
  send(event: string, mask: Flags | null = null): void {
    const { brain, length } = this;
    const number = brain.numberOf(event, brain.events, "an event");
    const chosen = mask === null ? null : flagsOf(mask, length, "The mask");
    const flags = chosen === null ? 0 : room(length);
    if (chosen !== null) putFlags(flags, length, chosen);
    this.link.check(core.tfaai_send(this.link.world, this.handle, number, flags));
  }

  /** Each read lists them anew, so keep the result for the frame. */
  get requests(): CrowdRequests {
    const most = this.#requestRoom;
    const width = this.known.brain.params.length;
    const sizes = [tfaai_request.sizeof, 8 * width, 8, 4, 4].map((size) => size * most);
    const [listed, params, ids, places, verbs] = rooms(...sizes);
    this.link.check(core.tfaai_requests(this.link.world, this.handle, listed, params, most, out));
    const count = intAt(out);
    if (count > most) {
      this.#requestRoom = count + (count >> 2);
      return this.requests;
    }
    core.js_split_requests(listed, count, ids, places, verbs);
    return {
      id: longs.slice(ids >> 3, (ids >> 3) + count),
      agent: intsAt(places, count),
      verb: intsAt(verbs, count),
      params: doublesAt(params, count * width),
    };
  }

  /** Answers to requests that are no longer open are ignored. After a restore, list the requests again. */
  answer(ids: BigInt64Array | readonly RequestId[], succeeded: Flags): void {
    const given = requestIdsOf(ids);
    const count = given.length;
    const outcomes = flagsOf(succeeded, count, "'succeeded'");
    const [idsAt, flags] = rooms(8 * count, count);
    longs.set(given, idsAt >> 3);
    putFlags(flags, count, outcomes);
    this.link.check(core.tfaai_answer_ids(this.link.world, this.handle, idsAt, flags, count));
  }
}
