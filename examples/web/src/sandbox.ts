/** The sandbox as WebAssembly, with its tables as objects that read and write its memory. */
import { rows, type Stage, unpack, wasm } from "./data";

/** The exports of game.c. */
interface Calls {
  memory: WebAssembly.Memory;
  allocate(size: number): number;
  release(address: number, size: number): void;
  open_match(...sizesMapAndSnapshot: number[]): number;
  tables(): number;
  play_tick(): number;
  state_of(scope: number, id: number): number;
  reason_of(scope: number, id: number): number;
  digest(): number;
}

/** The fields of sandbox_rows.h, by name. A flag is 0 or 1. */
export type Row = Record<string, number>;

export class Sandbox {
  readonly calls: Calls;
  #view: DataView;

  static async load(): Promise<Sandbox> {
    const host = { grown: () => sandbox.#renewView() };
    const { instance } = await WebAssembly.instantiate(await unpack(wasm), { host });
    const sandbox: Sandbox = new Sandbox(instance);
    return sandbox;
  }

  private constructor(instance: WebAssembly.Instance) {
    this.calls = instance.exports as unknown as Calls;
    this.#view = new DataView(this.calls.memory.buffer);
  }

  #renewView(): void {
    this.#view = new DataView(this.calls.memory.buffer);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.calls.memory.buffer, address);
    return address ? new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }

  check(fault: number): void {
    if (fault) throw new Error(this.text(fault));
  }

  write(address: number, bytes: Uint8Array): void {
    new Uint8Array(this.calls.memory.buffer).set(bytes, address);
  }

  /** Copies arrays in, for the length of one call. */
  lend(arrays: Uint8Array[], use: (addresses: number[]) => void): void {
    const addresses = arrays.map((bytes) => this.calls.allocate(bytes.length));
    if (addresses.includes(0)) throw new Error("The game ran out of memory.");
    arrays.forEach((bytes, nth) => this.write(addresses[nth], bytes));
    use(addresses);
    arrays.forEach((bytes, nth) => this.calls.release(addresses[nth], bytes.length));
  }

  /** A table of plain doubles has rows with one field, `value`. */
  table(stage: Stage, name: string): Row[] {
    const { row, start, count } = stage.tables[name];
    const { size, fields } = rows[row] ?? { size: 8, fields: { value: ["f8", 0] } };
    return Array.from({ length: count }, (_, nth) => {
      const first = this.calls.tables() + start + nth * size;
      const made: Row = {};
      for (const [field, [type, at]] of Object.entries(fields)) {
        Object.defineProperty(made, field, this.#field(type, first + at));
      }
      return made;
    });
  }

  #field(type: string, at: number): PropertyDescriptor {
    switch (type) {
      case "f8":
        return { get: () => this.#view.getFloat64(at, true), set: (to: number) => this.#view.setFloat64(at, to, true) };
      case "i4":
        return { get: () => this.#view.getInt32(at, true), set: (to: number) => this.#view.setInt32(at, to, true) };
      case "i8":
        return { set: (to: number) => this.#view.setBigInt64(at, BigInt(to), true) };
      default:
        return { get: () => this.#view.getUint8(at), set: (to: number) => this.#view.setUint8(at, to) };
    }
  }
}
