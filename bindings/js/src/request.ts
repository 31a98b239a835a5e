import type { Brain } from "./brain.js";
import { OUTCOMES, PARAM_TYPES } from "./codes.js";
import { core, doubleAt, intAt, ints, longAt, longs, out, textAt } from "./core.js";
import { AXES, decode, type Point, type Value } from "./keys.js";
import type { Link } from "./link.js";
import { tfaai_param_info, tfaai_request } from "./structs.js";

/** A number, until a world has spawned two million agents. An id that a number cannot hold exactly is a bigint. */
export type RequestId = number | bigint;
/** A whole number that is too long for a number is a bigint. */
export type Params = Readonly<Record<string, Value | bigint>>;
type Status = (typeof OUTCOMES)[number];

/** Reads one parameter, given the address of a double for each of the brain's. */
type Reader = [name: string, read: (row: number) => Value | bigint];

const readersByBrain = new WeakMap<Brain, Reader[][]>();
const WHOLE = /^-?\d{1,310}$/;

export function narrowed(whole: bigint): RequestId {
  const number = Number(whole);
  return Number.isSafeInteger(number) ? number : whole;
}

function readerOf(brain: Brain, info: number): Reader {
  const param = intAt(info + tfaai_param_info.param);
  const name = brain.params[param];
  const stem = /^(.*)\.[xyz]$/.exec(name)?.[1];
  const axes = AXES.map((axis) => brain.params.indexOf(`${stem}.${axis}`));
  if (stem && !axes.includes(-1)) return [stem, (row) => axes.map((axis) => doubleAt(row + 8 * axis)) as Point];

  const stored = (row: number) => doubleAt(row + 8 * param);
  const type = PARAM_TYPES[intAt(info + tfaai_param_info.type)];
  const column = brain.contract.columns[intAt(info + tfaai_param_info.key)];
  const digits = intAt(info + tfaai_param_info.digits);
  if (type === "key") return [name, (row) => decode(column, stored(row))];
  if (type === "word") return [name, (row) => brain.words[stored(row)]];
  if (type === "flag") return [name, (row) => stored(row) !== 0];
  if (type !== "whole" || !digits || !WHOLE.test(textAt(digits))) return [name, stored];
  const whole = narrowed(BigInt(textAt(digits)));
  return [name, () => whole];
}

/** `address` is the core's brain, which the host may have closed its own hold on. */
function readersOf(brain: Brain, address: number, call: number): Reader[] {
  let known = readersByBrain.get(brain);
  if (!known) readersByBrain.set(brain, (known = []));
  if (!known[call]) {
    const readers = new Map<string, Reader[1]>();
    for (let nth = 0; core.tfaai_describe_param(address, call, nth); nth++) {
      readers.set(...readerOf(brain, core.tfaai_describe_param(address, call, nth)));
    }
    known[call] = [...readers];
  }
  return known[call];
}

/** What an agent or a squad asks of the game. It is open until the game answers it or the brain abandons it. */
export class Request {
  readonly id: RequestId;
  readonly verb: string;
  readonly params: Params;
  readonly #link: Link;
  readonly #owner: bigint;
  readonly #id: bigint;
  readonly #generation: number;
  #last: Status = "cancelled"; // what it counts as once its tree has let go of it

  /** @internal `listed` is a tfaai_request, and `row` its parameters. */
  constructor(link: Link, owner: bigint, brain: Brain, address: number, listed: number, row: number) {
    this.#link = link;
    this.#owner = owner;
    this.#id = longAt(listed + tfaai_request.id);
    this.#generation = intAt(listed + tfaai_request.generation);
    this.id = narrowed(this.#id);
    this.verb = brain.verbs[intAt(listed + tfaai_request.verb)];
    const params: Record<string, Value | bigint> = {};
    for (const [name, read] of readersOf(brain, address, intAt(listed + tfaai_request.call))) params[name] = read(row);
    this.params = params;
  }

  get status(): "open" | "succeeded" | "failed" | "cancelled" {
    const status = OUTCOMES[core.tfaai_outcome_of(this.#link.world, this.#staged())];
    if (status === "open") this.#last = "cancelled"; // again, after a rollback
    return status === "cancelled" ? this.#last : status;
  }

  /** The next step sees the answer. It is ignored if the request is no longer open. */
  succeed(): void {
    if (core.tfaai_answer(this.#link.world, this.#staged(), 1)) this.#last = "succeeded";
  }

  /** The next step sees the answer. It is ignored if the request is no longer open. */
  fail(): void {
    if (core.tfaai_answer(this.#link.world, this.#staged(), 0)) this.#last = "failed";
  }

  /** The core knows a request by these three fields. */
  #staged(): number {
    longs[(out + tfaai_request.id) >> 3] = this.#id;
    longs[(out + tfaai_request.owner) >> 3] = this.#owner;
    ints[(out + tfaai_request.generation) >> 2] = this.#generation;
    return out;
  }
}
