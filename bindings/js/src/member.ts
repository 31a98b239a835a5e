import type { Brain } from "./brain.js";
import { AGENT, CROWD, NONE, SQUAD } from "./codes.js";
import { core, intAt, longAt } from "./core.js";
import type { Link } from "./link.js";
import { tfaai_member } from "./structs.js";

/** What squads, agents and crowds have in common. It holds a handle of the core, and no state. */
export abstract class Member {
  /** Counts up from 0, for squads, for agents and for crowds. It is what a saved game should hold. */
  readonly id: number;
  readonly #link: Link;
  readonly #handle: bigint;
  #known?: { brain: Brain; address: number; edition: number };

  /** @internal */
  constructor(link: Link, handle: bigint) {
    this.#link = link;
    this.#handle = handle;
    this.id = core.tfaai_id_of(handle);
  }

  get brain(): Brain {
    this.#link.describe(this.#handle);
    return this.known.brain;
  }

  /** False once it has been removed or rolled away, or its world closed. Everything else then throws. */
  get exists(): boolean {
    return this.#link.exists(this.#handle);
  }

  /** Takes it out of the world with any agents that it has, and cancels their requests. */
  remove(): void {
    const link = this.#link;
    const isInCrowd = this.field("crowd") !== NONE && core.tfaai_scope_of(this.#handle) !== CROWD;
    const change = () => {
      if (!this.exists) return [];
      const touched = this.family();
      link.check(core.tfaai_remove(link.world, this.#handle));
      return touched;
    };
    if (isInCrowd) change(); // which the core refuses, and so should now, even in a callback
    link.betweenSteps(change);
  }

  /** @internal */
  get link(): Link {
    return this.#link;
  }

  /** @internal */
  get handle(): bigint {
    return this.#handle;
  }

  /** @internal Its brain, with no check that it still exists. The address is good only if it does. */
  get known(): { brain: Brain; address: number } {
    const { edition } = this.#link;
    if (this.#known?.edition !== edition) {
      const address = this.field("brain");
      this.#known = { brain: this.#link.brainFor(address), address, edition };
    }
    return this.#known;
  }

  /** @internal */
  field(name: "brain" | "crowd" | "state" | "difficulty" | "squads" | "size"): number {
    return intAt(this.#link.describe(this.#handle) + tfaai_member[name]);
  }

  /** @internal The squads and agents whose controllers must hear if it goes. */
  family(): bigint[] {
    const link = this.#link;
    if (!link.callbacks) return [];
    if (core.tfaai_scope_of(this.#handle) !== AGENT) {
      return [...link.handles(this.#handle, AGENT), ...link.handles(this.#handle, SQUAD)];
    }
    return [this.#handle, longAt(link.describe(this.#handle) + tfaai_member.squad)];
  }
}
