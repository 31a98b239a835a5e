/** The options of a spawn, as the core takes them. */
import { type Checked, checkOptions, numbersOf, putNumbers, recordOf, type Seed, seedOf } from "./arguments.js";
import type { Brain } from "./brain.js";
import { NONE } from "./codes.js";
import { bytes, ints, longs, rooms } from "./core.js";
import { refuse, shown } from "./errors.js";
import { tfaai_spawn } from "./structs.js";

export interface SquadOptions {
  difficulty?: string | null;
  /** Replaces the world's seed and the spawn number in its random stream. */
  seed?: Seed | null;
}

export interface AgentOptions extends SquadOptions {
  /** The name of one of the brain's, or some genes from 0 to 1. The rest are 0.5. */
  genome?: string | Readonly<Record<string, number>> | null;
  /** Pins a role. */
  role?: string | null;
}

export interface CrowdOptions {
  squads: number;
  /** Of each squad. */
  size: number;
  /** Agents x `brain.genes`. */
  genomes?: ArrayLike<number> | null;
  difficulty?: string | null;
}

const NEUTRAL = 0.5;

export function difficultyOf(brain: Brain, name: string | null = null): number {
  return name === null ? NONE : brain.numberOf(name, brain.difficulties, "a difficulty");
}

export function roleOf(brain: Brain, name: string | null = null): number {
  return name === null ? NONE : brain.numberOf(name, brain.roles, "a role");
}

function genesOf(brain: Brain, genome: string | Readonly<Record<string, number>>): number[] {
  if (typeof genome === "string") {
    const number = brain.numberOf(genome, [...brain.genomes.keys()], "a genome");
    return genesOf(brain, [...brain.genomes.values()][number]);
  }
  const genes = brain.genes.map(() => NEUTRAL);
  for (const [gene, value] of recordOf(genome, "A genome")) {
    if (!(typeof value === "number" && value >= 0 && value <= 1)) {
      refuse(`The gene '${gene}' must be a number from 0 to 1, not ${shown(value)}.`); // the core would not name it
    }
    genes[brain.numberOf(gene, brain.genes, "a gene")] = value;
  }
  return genes;
}

/** Each of these gives the address of a tfaai_spawn in a `room`, so use it at once. */
function staged(brain: Brain, options: AgentOptions, genes: Checked | null, geneCount: number): number {
  const difficulty = difficultyOf(brain, options.difficulty);
  const role = roleOf(brain, options.role);
  const { seed = null } = options;
  const stream = seed === null ? 0n : seedOf(seed);
  const [spawn, genesAt] = rooms(tfaai_spawn.sizeof, genes === null ? 0 : 8 * geneCount);
  if (genes !== null) putNumbers(genesAt, geneCount, genes);
  ints[(spawn + tfaai_spawn.genes) >> 2] = genes === null ? 0 : genesAt;
  ints[(spawn + tfaai_spawn.difficulty) >> 2] = difficulty;
  ints[(spawn + tfaai_spawn.role) >> 2] = role;
  bytes[spawn + tfaai_spawn.has_seed] = Number(seed !== null);
  longs[(spawn + tfaai_spawn.seed) >> 3] = stream;
  return spawn;
}

export function squadSpawn(brain: Brain, options: SquadOptions): number {
  checkOptions(options, "difficulty", "seed");
  return staged(brain, options, null, 0);
}

export function agentSpawn(brain: Brain, options: AgentOptions): number {
  checkOptions(options, "genome", "difficulty", "role", "seed");
  const { genome = null } = options;
  return staged(brain, options, genome === null ? null : genesOf(brain, genome), brain.genes.length);
}

export function crowdSpawn(brain: Brain, options: CrowdOptions, agents: number): number {
  const { difficulty, genomes = null } = options;
  const count = agents * brain.genes.length;
  return staged(brain, { difficulty }, genomes === null ? null : numbersOf(genomes, count, "'genomes'"), count);
}
