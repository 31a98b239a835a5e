/** Checks what a host passes in, before anything is changed. WebAssembly would silently make any value a number. */
import { bytes, doubles } from "./core.js";
import { refuse, shown, suggest } from "./errors.js";

/** A whole number, taken modulo 2^64. Past 2^53 it must be a bigint. */
export type Seed = number | bigint;
/** A typed or a plain array, or one number for every place. */
export type Numbers = ArrayLike<number> | ArrayLike<boolean> | number | boolean;
/** An array of 0 and 1 or of booleans, or one boolean for every place. */
export type Flags = ArrayLike<number> | ArrayLike<boolean> | boolean;

/** Numbers that can be copied without running any of the host's code. */
export type Checked = ArrayLike<number> | number;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isLongs(value: unknown): value is BigInt64Array {
  return value instanceof BigInt64Array || value instanceof BigUint64Array;
}

/** An object literal, and not a list, a Map or the like, whose entries would be passed over. */
export function recordOf<Item>(value: Readonly<Record<string, Item>>, what: string): [string, Item][] {
  if (!isObject(value) || Symbol.iterator in value || "then" in value) {
    refuse(`${what} must be an object of names and values, not ${shown(value)}.`);
  }
  return Object.entries(value);
}

export function checkOptions(options: object, ...known: string[]): void {
  for (const [name] of recordOf(options as Record<string, unknown>, "The options")) {
    if (!known.includes(name)) refuse(`'${name}' is not an option. ${suggest(name, known)}`);
  }
}

export function wholeNumber(value: unknown, what: string, low: number, high: number): number {
  if (typeof value === "number" && Number.isInteger(value) && low <= value && value <= high) return value;
  refuse(`${what} must be a whole number from ${low} to ${high}, not ${shown(value)}.`);
}

export function seedOf(seed: Seed): bigint {
  if (typeof seed === "bigint" || Number.isSafeInteger(seed)) return BigInt.asIntN(64, BigInt(seed));
  refuse(`A seed must be a whole number, and a bigint past 2^53, not ${shown(seed)}.`);
}

export function flagOf(value: unknown, what: string): number {
  if (typeof value === "boolean" || value === 0 || value === 1) return Number(value);
  refuse(`${what} must be true or false, not ${shown(value)}.`);
}

export function textOf(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(`${what} must be text, not ${shown(value)}.`);
}

export function bytesOf(data: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  refuse(`${what} must be a Uint8Array or an ArrayBuffer, not ${shown(data)}.`);
}

export function numberOf(value: unknown, what: string): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  refuse(`${what} takes numbers, not ${shown(value)}.`);
}

export function numbersOf(values: unknown, count: number, what: string): Checked {
  if (!isList(values)) return numberOf(values, what);
  if (values.length !== count) refuse(`${what} needs ${count} values, not ${values.length}.`);
  if (!Array.isArray(values) && !isLongs(values)) return values as ArrayLike<number>;
  const copy = new Float64Array(count);
  for (let at = 0; at < count; at++) copy[at] = numberOf(values[at], what);
  return copy;
}

export function putNumbers(address: number, count: number, values: Checked): void {
  if (typeof values === "number") doubles.fill(values, address >> 3, (address >> 3) + count);
  else doubles.set(values, address >> 3);
}

export function flagsOf(values: Flags, count: number, what: string): Uint8Array | number {
  if (!isList(values)) return flagOf(values, what);
  if (values.length !== count) refuse(`${what} needs ${count} flags, not ${values.length}.`);
  const copy = new Uint8Array(count);
  for (let at = 0; at < count; at++) copy[at] = flagOf(values[at], what);
  return copy;
}

export function putFlags(address: number, count: number, flags: Uint8Array | number): void {
  if (typeof flags === "number") bytes.fill(flags, address, address + count);
  else bytes.set(flags, address);
}
