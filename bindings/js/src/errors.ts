/**
 * - `refused`: a value, name or call that the brain or a limit does not allow. Nothing was changed.
 * - `gone`: a removed agent, squad or crowd, or a closed world, brain or recording.
 * - `bad-data`: bytes that are damaged, of another version, or not what the call reads.
 * - `no-memory`: the world is as it was.
 * - `callback`: a controller's callback or a recording's `write` threw. The first such error is the `cause`.
 */
export type ErrorCode = "no-memory" | "refused" | "gone" | "bad-data" | "callback";

/** Every error that tfaai throws. */
export class TfaaiError extends Error {
  override readonly name = "TfaaiError";

  constructor(readonly code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
  }
}

const STATUSES = ["no-memory", "refused", "gone", "bad-data"] as const;
const MOST_NAMES_LISTED = 12;
const LONGEST_SHOWN = 80;

/** The error for a tfaai_status other than TFAAI_OK. */
export function failure(status: number, message: string): TfaaiError {
  return new TfaaiError(STATUSES[status - 1], message);
}

export function refuse(message: string): never {
  throw new TfaaiError("refused", message);
}

/** Any value, for a message. */
export function shown(value: unknown): string {
  if (typeof value === "string") return `'${value.slice(0, LONGEST_SHOWN)}'`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return `this ${kind}${"length" in value ? ` of length ${String(value.length)}` : ""}`;
}

function editDistance(one: string, other: string): number {
  let above = Array.from({ length: other.length + 1 }, (_, column) => column);
  for (let row = 0; row < one.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < other.length; column++) {
      const replacing = above[column] + Number(one[row] !== other[column]);
      costs.push(Math.min(replacing, above[column + 1] + 1, costs[column] + 1));
    }
    above = costs;
  }
  return above[other.length];
}

/** A sentence that offers the nearest known name, or else lists them. */
export function suggest(name: unknown, known: Iterable<string>): string {
  const names = [...known];
  const written = typeof name === "string" ? name.slice(0, LONGEST_SHOWN).toLowerCase() : "";
  let nearest: string | undefined;
  let least = written.length * 0.4;
  for (const option of names) {
    const lower = option.toLowerCase();
    const distance = lower.endsWith(`.${written}`) ? 0 : editDistance(written, lower);
    if (distance < least) [nearest, least] = [option, distance];
  }
  if (nearest) return `Did you mean '${nearest}'?`;
  if (!names.length) return "None are declared.";
  const listed = names.slice(0, MOST_NAMES_LISTED).join(", ");
  return `Choose from ${listed}${names.length > MOST_NAMES_LISTED ? ", ..." : "."}`;
}
