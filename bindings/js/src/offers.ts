/** Turns the candidates that a host offers into the arrays that the core takes. */
import { type Checked, isList, isLongs, type Numbers, numbersOf, putNumbers, recordOf } from "./arguments.js";
import type { Brain } from "./brain.js";
import { NONE } from "./codes.js";
import { core, doubleAt, longs, rooms } from "./core.js";
import { refuse, shown } from "./errors.js";
import type { Offer } from "./exports.js";
import { type Contract, encodeKey, encodeRows, type Written } from "./keys.js";

type Keys = Readonly<Record<string, Written>>;
/** Each candidate's keys, by its id. JavaScript sorts an object's ids, and a Map keeps their order. */
export type Candidates = Readonly<Record<number, Keys>> | ReadonlyMap<number, Keys>;
/** Whole numbers from 0 to below 2^53. For a crowd, -1 is an empty place. */
export type Ids = ArrayLike<number> | BigInt64Array;
/** An array for each key, with a value for each id. Or one array of the target's keys x ids, which is the fastest. */
export type Offered = Readonly<Record<string, Numbers | Written | readonly Written[]>> | ArrayLike<number>;

/** Lays an offer out in a new `room`. */
function staged(
  target: number,
  width: number,
  ids: Checked | BigInt64Array,
  count: number,
  rows: Checked[],
  size: number,
): Offer {
  const [idsAt, valuesAt] = rooms(8 * count, 8 * size);
  if (isLongs(ids)) {
    longs.set(ids, idsAt >> 3);
  } else {
    putNumbers(idsAt, count, ids);
    const misfit = core.js_make_ids(idsAt, count);
    if (misfit !== NONE) refuseId(doubleAt(idsAt + 8 * misfit));
  }
  const length = size / rows.length;
  rows.forEach((row, nth) => putNumbers(valuesAt + 8 * length * nth, length, row));
  return [target, width, idsAt, valuesAt, size];
}

function refuseId(id: unknown): never {
  refuse(`A candidate's id must be a whole number from 0 to below 2^53, not ${shown(id)}.`);
}

function idOf(id: unknown): number {
  const number = typeof id === "bigint" || (typeof id === "string" && /^\d+$/.test(id)) ? Number(id) : id;
  return typeof number === "number" && Number.isSafeInteger(number) && number >= 0 ? number : refuseId(id);
}

function rowsOfCandidates(contract: Contract, candidates: [unknown, Keys][]): Checked[] {
  const rows = contract.columns.map((column) => new Array<number>(candidates.length).fill(column.initial));
  candidates.forEach(([, keys], place) => {
    for (const [key, value] of recordOf(keys, "A candidate")) {
      const columns = contract.find(key);
      encodeKey(key, columns, value).forEach((number, nth) => {
        rows[contract.columns.indexOf(columns[nth])][place] = number;
      });
    }
  });
  return rows;
}

function rowsOfArrays(contract: Contract, kind: string, values: Offered, count: number): Checked[] {
  if (isList(values)) return [numbersOf(values, contract.columns.length * count, `'${kind}'`)];
  const rows: Checked[] = contract.columns.map((column) => column.initial);
  for (const [key, given] of recordOf(values, "The values of candidates")) {
    const columns = contract.find(key);
    encodeRows(key, columns, given, count).forEach((row, nth) => {
      rows[contract.columns.indexOf(columns[nth])] = row;
    });
  }
  return rows;
}

/** `takers` is the number of agents of a crowd, or else 1. The result is in a `room`, so use it at once. */
export function offerOf(brain: Brain, kind: string, takers: number, given: Candidates | Ids, values?: Offered): Offer {
  const target = brain.numberOf(kind, brain.targetNames, "a target");
  const contract = brain.offered[target];
  const keys = contract.columns.length;
  if (isList(given)) {
    const count = given.length;
    if (count % takers) refuse(`${count} candidate ids do not make a row for each of the ${takers} agents.`);
    const ids = isLongs(given) ? given : numbersOf(given, count, "The list of ids");
    return staged(target, count / takers, ids, count, rowsOfArrays(contract, kind, values ?? {}, count), keys * count);
  }
  if (values !== undefined || takers > 1) refuse(`Expected an array of ids before the values, not ${shown(given)}.`);
  const candidates: [unknown, Keys][] =
    given instanceof Map ? [...(given as Map<unknown, Keys>)] : recordOf(given as Record<string, Keys>, "Candidates");
  const count = candidates.length;
  const ids = candidates.map(([id]) => idOf(id));
  return staged(target, count, ids, count, rowsOfCandidates(contract, candidates), keys * count);
}
