/** One agent, and one squad, as a host sees them. */
import { flagOf } from "./arguments.js";
import type { Brain } from "./brain.js";
import { AGENT, EVERYONE, NONE } from "./codes.js";
import { bytes, core, longAt, out, room } from "./core.js";
import { refuse, shown } from "./errors.js";
import { Mind } from "./mind.js";
import { type AgentOptions, agentSpawn, roleOf } from "./spawning.js";
import { tfaai_member } from "./structs.js";

/** Made by `Squad.addAgent` or `World.addAgent`. */
export class Agent extends Mind {
  /** The top-level state. It is null before the first step, and while dead. */
  get tactic(): string | null {
    return this.known.brain.tactics[this.field("state")] ?? null;
  }

  /** Assigning another squad of its brain moves the agent there, with its state. */
  get squad(): Squad {
    return this.link.objectFor(longAt(this.link.describe(this.handle) + tfaai_member.squad));
  }

  set squad(squad: Squad) {
    const { link } = this;
    if (!(squad instanceof Squad) || squad.link !== link) {
      refuse(`An agent can only move to a Squad of its own world, not to ${shown(squad)}.`);
    }
    const change = () => {
      if (!this.exists || !squad.exists) return [];
      const touched = this.family();
      link.check(core.tfaai_move_agent(link.world, this.handle, squad.handle));
      return touched;
    };
    const isInCrowd = this.field("crowd") !== NONE || squad.field("crowd") !== NONE;
    const isRefused = this.field("brain") !== squad.field("brain") || isInCrowd;
    if (isRefused) change(); // so that the core says why now, even in a callback
    link.betweenSteps(change);
  }

  get genome(): Readonly<Record<string, number>> {
    const { brain } = this.known;
    const genes = room(8 * brain.genes.length);
    this.link.check(core.tfaai_genes(this.link.world, this.handle, genes));
    return brain.genomeAt(genes);
  }

  /** Assigning a role pins it. Assigning null leaves it to the squad's graph. */
  get role(): string | null {
    return this.get<string | null>("Role.Tag");
  }

  set role(name: string | null) {
    this.link.check(core.tfaai_set_role(this.link.world, this.handle, roleOf(this.known.brain, name)));
  }

  /** False takes the agent out of every decision and aggregate. True respawns it afresh. */
  get alive(): boolean {
    const member = this.link.describe(this.handle);
    return bytes[member + tfaai_member.is_alive] !== 0;
  }

  set alive(alive: boolean) {
    const { link, handle } = this;
    const wanted = flagOf(alive, "'alive'");
    link.describe(handle);
    link.betweenSteps(() => {
      if (!this.exists) return [];
      bytes[out] = wanted;
      link.check(core.tfaai_set_alive(link.world, handle, out));
      return [handle];
    });
  }

  /** @internal */
  pathsOf(brain: Brain): readonly string[] {
    return brain.tacticPaths;
  }
}

/** Made by `World.addSquad`. */
export class Squad extends Mind {
  /** The top-level state. It is null before the first step, or if the brain has no squad graph. */
  get intent(): string | null {
    return this.known.brain.intents[this.field("state")] ?? null;
  }

  /** Living and dead, in spawn order. */
  get agents(): Agent[] {
    return this.link.objects(this.handle, AGENT);
  }

  /** The living agent with the most leadership, the earliest on a tie. */
  get leader(): Agent | null {
    this.link.check(core.tfaai_leader(this.link.world, this.handle, out));
    const leader = longAt(out);
    return leader === EVERYONE ? null : this.link.objectFor<Agent>(leader);
  }

  addAgent(options: AgentOptions = {}): Agent {
    const spawn = agentSpawn(this.known.brain, options);
    this.link.check(core.tfaai_add_agent(this.link.world, this.handle, spawn, out));
    return this.link.objectFor(longAt(out));
  }

  /** @internal */
  pathsOf(brain: Brain): readonly string[] {
    return brain.intentPaths;
  }
}
