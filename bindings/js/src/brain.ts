import { bytesOf } from "./arguments.js";
import { NAMES } from "./codes.js";
import { core, doublesAt, intAt, intsAt, out, stage, textAt } from "./core.js";
import { failure, refuse, shown, suggest, TfaaiError } from "./errors.js";
import { columnAt, Contract, type Key } from "./keys.js";
import { init } from "./loading.js";
import { tfaai_brain_info, tfaai_target_info } from "./structs.js";

type Names = readonly string[];
type Genome = Readonly<Record<string, number>>;

const unreachable = new FinalizationRegistry<number>((address) => core.tfaai_release_brain(address));

function namesOf(brain: number, list: number): Names {
  const length = core.tfaai_count(brain, list);
  return Object.freeze(Array.from({ length }, (_, number) => textAt(core.tfaai_name(brain, list, number))));
}

/** An immutable definition that any number of worlds may share. Its lists are in file order. */
export class Brain {
  readonly name: string;
  readonly product: string;
  /** The top-level states of the squad's graph. */
  readonly intents: Names;
  /** The top-level states of the agent's graph. */
  readonly tactics: Names;
  readonly intentPaths: Names;
  readonly tacticPaths: Names;
  readonly genes: Names;
  readonly difficulties: Names;
  readonly roles: Names;
  readonly events: Names;
  readonly verbs: Names;
  /** The parameters of its verbs. A crowd's requests have a column for each. */
  readonly params: Names;
  /** The values of those parameters that are text. */
  readonly words: Names;
  readonly keys: ReadonlyMap<string, Key>;
  readonly genomes: ReadonlyMap<string, Genome>;
  /** `keys` lists a point as its three coordinates. */
  readonly targets: ReadonlyMap<string, { readonly max: number; readonly keys: Names }>;
  /** The values of the brain's own `params`. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** @internal */
  readonly contract: Contract;
  /** @internal The keys of each target's candidates. */
  readonly offered: readonly Contract[];
  /** @internal */
  readonly targetNames: Names;
  #address: number;

  /** @internal Takes over one reference to the core's brain. */
  constructor(address: number) {
    this.#address = address;
    unreachable.register(this, address, this);
    core.tfaai_describe_brain(out, address);
    const settings = intAt(out + tfaai_brain_info.settings);
    this.name = textAt(intAt(out + tfaai_brain_info.name));
    this.product = textAt(intAt(out + tfaai_brain_info.product));
    this.settings = settingsOf(settings ? textAt(settings) : "{}");
    this.intents = namesOf(address, NAMES.intents);
    this.tactics = namesOf(address, NAMES.tactics);
    this.intentPaths = namesOf(address, NAMES.intentPaths);
    this.tacticPaths = namesOf(address, NAMES.tacticPaths);
    this.genes = namesOf(address, NAMES.genes);
    this.difficulties = namesOf(address, NAMES.difficulties);
    this.roles = namesOf(address, NAMES.roles);
    this.events = namesOf(address, NAMES.events);
    this.verbs = namesOf(address, NAMES.verbs);
    this.params = namesOf(address, NAMES.params);
    this.words = namesOf(address, NAMES.words);
    this.targetNames = namesOf(address, NAMES.targets);

    const columns = namesOf(address, NAMES.keys).map((_, key) => columnAt(core.tfaai_describe_key(address, key), key));
    this.contract = new Contract(columns, `a key of '${this.name}'`);
    this.keys = this.contract.keys();
    this.genomes = new Map(namesOf(address, NAMES.genomes).map((name, number) => {
      return [name, this.genomeAt(core.tfaai_genome(address, number))];
    }));
    const targets = this.targetNames.map((name, number) => {
      const info = core.tfaai_describe_target(address, number);
      const keys = intsAt(intAt(info + tfaai_target_info.keys), intAt(info + tfaai_target_info.key_count));
      return { name, max: intAt(info + tfaai_target_info.most), own: Array.from(keys, (key) => columns[key]) };
    });
    this.offered = targets.map(({ name, own }) => new Contract(own, `a key of '${name}'`));
    this.targets = new Map(targets.map(({ name, max, own }) => [name, { max, keys: own.map((key) => key.name) }]));
  }

  /** Frees it now, and not when it is collected. The worlds that run it keep their own hold, and go on. */
  close(): void {
    unreachable.unregister(this);
    if (this.#address) core.tfaai_release_brain(this.#address);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw new TfaaiError("gone", `The brain '${this.name}' has been closed.`);
    return this.#address;
  }

  /** @internal `what` is such as "a role". */
  numberOf(name: string, known: Names, what: string): number {
    const number = known.indexOf(name);
    return number >= 0 ? number : refuse(`${shown(name)} is not ${what} of '${this.name}'. ${suggest(name, known)}`);
  }

  /** @internal */
  genomeAt(address: number): Genome {
    const values = doublesAt(address, this.genes.length);
    return Object.freeze(Object.fromEntries(this.genes.map((gene, number) => [gene, values[number]])));
  }
}

/** The core does not read this text, so in a mod's brain it may be anything. */
function settingsOf(json: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    return {};
  }
}

export function brainOf(value: unknown): Brain {
  if (value instanceof Brain) return value;
  refuse(`Expected a Brain, not ${shown(value)}. Get one with: await loadBrain(bytes)`);
}

/** Loads the bytes of a .tfb file, which `tfaai build` writes. They are checked whole, so they may come from a mod. */
export async function loadBrain(data: Uint8Array | ArrayBuffer): Promise<Brain> {
  const given = bytesOf(data, "A brain").slice(); // the caller may reuse its buffer while this waits
  await init();
  const error = out + 8;
  const status = core.js_load_brain(stage(given), given.length, out, error);
  if (status) throw failure(status, textAt(error));
  return new Brain(intAt(out));
}
