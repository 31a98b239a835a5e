/** The one instance of the WebAssembly module, and its memory. */
import { refuse, TfaaiError } from "./errors.js";
import type { Exports } from "./exports.js";

const OUT_SIZE = 1024;
const LARGEST_ROOM = 2 ** 31 - 1;
const ALIGNMENT = 8;

/** Undefined until `start`. */
export let core: Exports;

/** Views of the memory. Any call of the core may replace them, so never keep one, or name one before such a call. */
export let bytes: Uint8Array;
export let ints: Int32Array;
export let doubles: Float64Array;
export let longs: BigInt64Array;

/** The address of 1,024 bytes, for what a call gives back. */
export let out: number;

let scratch = 0;
let scratchSize = 0;

function renewViews(): void {
  const { buffer } = core.memory;
  bytes = new Uint8Array(buffer);
  ints = new Int32Array(buffer);
  doubles = new Float64Array(buffer);
  longs = new BigInt64Array(buffer);
}

export const imports = { host: { grown: renewViews } };

export function start(instance: WebAssembly.Instance): void {
  core = instance.exports as unknown as Exports;
  renewViews();
  out = core.heap_allocate(OUT_SIZE);
}

export function requireStarted(): void {
  if (!core) refuse("The WebAssembly module has not been loaded. First await loadBrain(bytes), or init().");
}

/**
 * The address of memory for the arguments and results of one call. The next `room` takes it back, so none of the
 * host's code, not even a getter, may run while it is in use.
 */
export function room(size: number): number {
  if (size > scratchSize || !scratch) {
    freeRoom();
    const wanted = Math.max(size, OUT_SIZE);
    scratch = wanted <= LARGEST_ROOM ? core.heap_allocate(wanted) : 0;
    if (!scratch) throw new TfaaiError("no-memory", `WebAssembly has no memory left for ${size} bytes.`);
    scratchSize = wanted;
  }
  return scratch;
}

/** As `room`, in parts that are aligned. */
export function rooms(...sizes: number[]): number[] {
  let total = 0;
  const offsets = sizes.map((size) => {
    const offset = total;
    total += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    return offset;
  });
  const first = room(total);
  return offsets.map((offset) => first + offset);
}

export function freeRoom(): void {
  core.heap_release(scratch, scratchSize);
  scratch = scratchSize = 0;
}

/** The bytes of WebAssembly memory that open brains and worlds hold. */
export function memoryInUse(): number {
  if (!core) return 0;
  freeRoom();
  return core.heap_in_use() - OUT_SIZE;
}

export const intAt = (address: number): number => ints[address >> 2];
export const doubleAt = (address: number): number => doubles[address >> 3];
export const longAt = (address: number): bigint => longs[address >> 3];

/** These three copy. */
export const bytesAt = (address: number, count: number) => bytes.slice(address, address + count);
export const intsAt = (address: number, count: number) => ints.slice(address >> 2, (address >> 2) + count);
export const doublesAt = (address: number, count: number) => doubles.slice(address >> 3, (address >> 3) + count);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
const SPELLED_ZERO = [0xc0, 0x80]; // how the core writes a zero within a text

export function textAt(address: number): string {
  const spelled = bytes.subarray(address, bytes.indexOf(0, address));
  const zero = spelled.indexOf(SPELLED_ZERO[0]);
  if (zero < 0) return decoder.decode(spelled);
  return `${decoder.decode(spelled.subarray(0, zero))}\0${textAt(address + zero + SPELLED_ZERO.length)}`;
}

/** A text as C takes it. */
export function spell(text: string): Uint8Array {
  const plain = encoder.encode(`${text}\0`);
  if (!text.includes("\0")) return plain;
  return Uint8Array.from([...plain].flatMap((byte, at) => (byte || at === plain.length - 1 ? byte : SPELLED_ZERO)));
}

/** Copies bytes into a new `room`. */
export function stage(data: Uint8Array): number {
  const address = room(data.length);
  bytes.set(data, address);
  return address;
}

/** Lays out a `room` of `size` bytes, and then an array of pointers to texts. Returns the address of each. */
export function stageTexts(size: number, texts: readonly (string | undefined)[]): [number, number] {
  const spelled = texts.map((text) => (text === undefined ? undefined : spell(text)));
  const length = spelled.reduce((total, text) => total + (text?.length ?? 0), 0);
  const [head, pointers, first] = rooms(size, 4 * texts.length, length);
  let next = first;
  spelled.forEach((text, nth) => {
    ints[(pointers >> 2) + nth] = text ? next : 0;
    bytes.set(text ?? [], next);
    next += text?.length ?? 0;
  });
  return [head, pointers];
}
