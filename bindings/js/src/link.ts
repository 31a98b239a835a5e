/** What a world shares with its members: the core's world, and the objects that stand for things in it. */
import { Brain } from "./brain.js";
import { core, freeRoom, intAt, longAt, out, room, textAt } from "./core.js";
import { failure, refuse, TfaaiError } from "./errors.js";
import { tfaai_member } from "./structs.js";

/** The controllers of a world. */
export interface Callbacks {
  readonly areRunning: boolean;
  step(dt: number): void;
  whenIdle(change: () => readonly bigint[]): void;
  /** Checks that they can serve an edit. Returns what ties them to it. */
  prepare(edit: Brain, replacing?: Brain): () => void;
  settle(): void;
  releaseAll(): void;
}

export interface Recorder {
  beforeStep(dt: number): void;
  close(): void;
}

/** All of a world that is in WebAssembly's memory. */
interface Holdings {
  world: number;
  /** Each is retained, so that no other brain can come to have its address. */
  readonly brains: Set<number>;
}

function free(holdings: Holdings): void {
  core.tfaai_destroy_world(holdings.world);
  holdings.brains.forEach((brain) => core.tfaai_release_brain(brain));
  holdings.brains.clear();
  holdings.world = 0;
  freeRoom();
}

const unreachable = new FinalizationRegistry(free);
const FEW = 16;

export class Link {
  /** Counts restores and reloads, after which any member may have another brain. */
  edition = 0;
  callbacks?: Callbacks;
  recorder?: Recorder;
  readonly #holdings: Holdings;
  readonly #brains = new Map<number, { brain: Brain; isHosts: boolean }>();
  readonly #objects = new Map<bigint, object>();
  #sweepAt = FEW;

  constructor(world: number, private readonly make: (link: Link, handle: bigint) => object) {
    this.#holdings = { world, brains: new Set() };
    unreachable.register(this, this.#holdings, this);
  }

  get isOpen(): boolean {
    return this.#holdings.world !== 0;
  }

  /** The address of the core's world. Read it anew for each call. */
  get world(): number {
    if (!this.#holdings.world) throw new TfaaiError("gone", "This world has been closed.");
    return this.#holdings.world;
  }

  close(): void {
    unreachable.unregister(this);
    free(this.#holdings);
    for (const { brain, isHosts } of this.#brains.values()) if (!isHosts) brain.close();
    this.#brains.clear();
    this.#objects.clear();
  }

  check(status: number): void {
    if (status) throw failure(status, textAt(core.tfaai_message(this.world)));
  }

  /** Puts a tfaai_member at `out`. Throws if it is gone. */
  describe(handle: bigint): number {
    this.check(core.tfaai_describe(this.world, handle, out));
    return out;
  }

  exists(handle: bigint): boolean {
    return this.isOpen && core.tfaai_describe(this.world, handle, out) === 0;
  }

  /** Makes a call that lists things, again if they need more room. `read` must not take a `room` itself. */
  list<Item>(
    size: number,
    call: (items: number, room: number, count: number) => number,
    read: (address: number) => Item,
  ): Item[] {
    for (let most = FEW; ; ) {
      const first = room(size * most);
      this.check(call(first, most, out));
      const length = intAt(out);
      if (length <= most) return Array.from({ length }, (_, nth) => read(first + nth * size));
      most = length;
    }
  }

  handles(of: bigint, scope: number): bigint[] {
    return this.list(
      tfaai_member.sizeof,
      (...list) => core.tfaai_members(this.world, of, scope, ...list),
      (member) => longAt(member + tfaai_member.handle),
    );
  }

  objects<Kind>(of: bigint, scope: number): Kind[] {
    return this.handles(of, scope).map((handle) => this.objectFor<Kind>(handle));
  }

  /** The one Squad, Agent or Crowd that stands for a handle. */
  objectFor<Kind>(handle: bigint): Kind {
    const held = this.#objects.get(handle);
    if (held && !(held instanceof WeakRef)) return held as Kind;
    if (this.#objects.size >= this.#sweepAt) this.#sweep();
    const found = (held?.deref() as object | undefined) ?? this.make(this, handle);
    this.#objects.set(handle, found);
    return found as Kind;
  }

  /** A restore may bring a removed member back, so its object is kept for as long as the host keeps it. */
  #sweep(): void {
    for (const [handle, held] of this.#objects) {
      if (!(held instanceof WeakRef)) {
        if (!this.exists(handle)) this.#objects.set(handle, new WeakRef(held));
      } else if (!held.deref()) {
        this.#objects.delete(handle);
      }
    }
    this.#sweepAt = 2 * this.#objects.size + FEW;
  }

  /** The Brain that the host gave, if it is that one. */
  brainFor(address: number): Brain {
    const known = this.#brains.get(address)?.brain;
    if (known) return known;
    const brain = new Brain(core.tfaai_retain_brain(address));
    this.#hold(brain, false);
    return brain;
  }

  /** Call this with each brain that is given to the core. Returns its address. */
  keep(brain: Brain): number {
    if (!this.#brains.has(brain.address)) {
      this.forgetDeparted();
      this.#hold(brain, true);
    }
    return brain.address;
  }

  #hold(brain: Brain, isHosts: boolean): void {
    this.#holdings.brains.add(core.tfaai_retain_brain(brain.address));
    this.#brains.set(brain.address, { brain, isHosts });
  }

  /** Lets go of the brains that have left the world. */
  forgetDeparted(): void {
    const departed = new Set(this.#brains.keys());
    for (let nth = 0; core.tfaai_world_brain(this.world, nth); nth++) {
      departed.delete(core.tfaai_world_brain(this.world, nth));
    }
    for (const address of departed) {
      this.#brains.delete(address);
      this.#holdings.brains.delete(address);
      core.tfaai_release_brain(address);
    }
  }

  /** The step itself, without the controllers. */
  advance(dt: number): void {
    this.recorder?.beforeStep(dt);
    this.check(core.tfaai_step(this.world, dt));
  }

  /** Makes a change now, or once the running callbacks have all been served. It returns the handles that it touched. */
  betweenSteps(change: () => readonly bigint[]): void {
    if (this.callbacks) this.callbacks.whenIdle(change);
    else change();
  }

  refuseInACallback(what: string): void {
    if (this.callbacks?.areRunning) refuse(`A controller's callback may not ${what} its world. Do that between steps.`);
  }
}
