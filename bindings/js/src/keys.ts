/** Keys, and the conversion of their values to and from the core's doubles. */
import { type Checked, isList, isObject, numberOf, numbersOf } from "./arguments.js";
import { SCOPES, TYPES, WRITERS } from "./codes.js";
import { doubleAt, intAt, intsAt, textAt } from "./core.js";
import { refuse, shown, suggest } from "./errors.js";
import { tfaai_key_info } from "./structs.js";

export type Point = [x: number, y: number, z: number];
/** A number, a flag, a tag, a point, or a target's id. A tag or a target may be null. */
export type Value = number | boolean | string | Point | null;
/** A point may be `[x, y]`, `[x, y, z]`, or an object such as a three.js vector. */
export type Written = number | boolean | string | ArrayLike<number> | { x: number; y: number; z?: number };

export interface Key {
  readonly type: "score" | "number" | "flag" | "tag" | "time" | "target" | "point";
  readonly scope: "world" | "squad" | "agent";
  readonly writer: "host" | "runtime" | "profile" | "brain";
  /** Of a tag. */
  readonly values: readonly string[];
}

/** What holds one double: a key, or one coordinate of a point. */
export interface Column extends Omit<Key, "type"> {
  readonly type: (typeof TYPES)[number];
  readonly name: string;
  readonly number: number;
  readonly initial: number;
}

export const AXES = ["x", "y", "z"];

export function columnAt(info: number, number: number): Column {
  const values = intsAt(intAt(info + tfaai_key_info.values), intAt(info + tfaai_key_info.value_count));
  return {
    name: textAt(intAt(info + tfaai_key_info.name)),
    number,
    type: TYPES[intAt(info + tfaai_key_info.type)],
    scope: SCOPES[intAt(info + tfaai_key_info.scope)] as Key["scope"],
    writer: WRITERS[intAt(info + tfaai_key_info.writer)],
    values: Object.freeze(Array.from(values, textAt)),
    initial: doubleAt(info + tfaai_key_info.initial),
  };
}

/** Some columns by name. A point's name gives its three, and each of those also goes by its own. */
export class Contract {
  readonly #byName = new Map<string, readonly Column[]>();

  /** `what` ends the sentence "X is not ...". */
  constructor(readonly columns: readonly Column[], private readonly what: string) {
    for (const column of columns) {
      this.#byName.set(column.name, [column]);
      if (column.type === "coordinate") {
        const point = column.name.slice(0, -".x".length);
        this.#byName.set(point, [...(this.#byName.get(point) ?? []), column]);
      }
    }
  }

  find(name: string): readonly Column[] {
    return this.#byName.get(name) ?? refuse(`${shown(name)} is not ${this.what}. ${suggest(name, this.keys().keys())}`);
  }

  keys(): Map<string, Key> {
    const keys = new Map<string, Key>();
    for (const [name, columns] of this.#byName) {
      const { type, scope, writer, values } = columns[0];
      if (type !== "coordinate") keys.set(name, { type, scope, writer, values });
      else if (columns.length > 1) keys.set(name, { type: "point", scope, writer, values });
    }
    return keys;
  }
}

/** Whether the number fits the key is for the core to say. */
export function encode(column: Column, value: unknown): number {
  if (column.type !== "tag") return typeof value === "number" ? value : numberOf(value, `'${column.name}'`);
  const place = column.values.indexOf(value as string);
  if (place >= 0) return place;
  refuse(`'${column.name}' cannot be ${shown(value)}: it takes one of its values. ${suggest(value, column.values)}`);
}

function pointOf(name: string, value: unknown): Point {
  const given = isList(value) ? Array.from(value) : isObject(value) ? [value.x, value.y, value.z ?? 0] : [];
  if (given.length < 2 || given.length > 3 || given.some((coordinate) => typeof coordinate !== "number")) {
    refuse(`'${name}' cannot be ${shown(value)}: it takes a point, as [x, y], [x, y, z] or {x, y, z}.`);
  }
  const [x, y, z = 0] = given as number[];
  return [x, y, z];
}

/** A double for each of a key's columns. */
export function encodeKey(name: string, columns: readonly Column[], value: unknown): number[] {
  return columns.length > 1 ? pointOf(name, value) : [encode(columns[0], value)];
}

/** `count` doubles for each of a key's columns. Points come side by side, with two or three coordinates each. */
export function encodeRows(name: string, columns: readonly Column[], values: unknown, count: number): Checked[] {
  if (columns.length === 1) {
    const named = (value: unknown) => (typeof value === "string" ? encode(columns[0], value) : value);
    const hasText = columns[0].type === "tag" && Array.isArray(values);
    return [numbersOf(hasText ? values.map(named) : named(values), count, `'${name}'`)];
  }
  if (!isList(values) || (values.length <= 3 && typeof values[0] === "number")) return pointOf(name, values);
  const flat = isObject(values[0]) ? Array.from(values).flatMap((point) => pointOf(name, point)) : values;
  const width = flat.length === 2 * count ? 2 : 3;
  const numbers = numbersOf(flat, width * count, `'${name}'`) as ArrayLike<number>;
  return AXES.map((_, axis) => {
    if (axis >= width) return 0;
    const row = new Float64Array(count);
    for (let at = 0; at < count; at++) row[at] = numbers[at * width + axis];
    return row;
  });
}

export function decode(column: Column, stored: number): Value {
  if (column.type === "flag") return stored !== 0;
  if (column.type === "tag") return column.values[stored] ?? null;
  if (column.type === "target") return stored >= 0 ? stored : null;
  return stored;
}
