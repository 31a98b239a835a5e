/** What stages.py writes out. Each text of bytes is gzipped, in base64. */

export interface Stage {
  difficulty: string;
  names: string[];
  /** A sandbox_sizes. */
  sizes: number[];
  tables: Record<string, { row: string; start: number; count: number }>;
  memory: string;
  snapshot: string;
}

export interface Mission {
  title: string;
  goal: string;
  width: number;
  height: number;
  nodeCount: number;
  /** The arrays of a sandbox_map. */
  ground: string[];
  stages: Stage[];
}

declare const sandboxData: {
  wasm: string;
  /** Each field has a NumPy type and an offset. */
  rows: Record<string, { size: number; fields: Record<string, [string, number]> }>;
  /** The kinds of deed, the modes and the terrains. */
  codes: Record<string, number>;
  weapons: string[];
  missions: Mission[];
};

export const { wasm, rows, codes, weapons, missions } = sandboxData;

export async function unpack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const plain = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}
