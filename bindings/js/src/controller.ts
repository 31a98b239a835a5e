import type { Agent, Squad } from "./agents.js";
import { checkOptions, isObject, recordOf } from "./arguments.js";
import { Bridge } from "./bridge.js";
import { refuse, shown } from "./errors.js";
import { type Handlers, methodOf } from "./hosts.js";
import { Mind } from "./mind.js";
import { type Perceive, Tie } from "./tie.js";

export interface ControllerOptions {
  /** Returns the keys to write before each step. By default it is the host's method of this name. */
  perceive?: Perceive;
  /** By verb. By default each is the host's method of the verb's name, or of that in camel case. */
  handlers?: Handlers;
}

/**
 * Drives one agent, or one squad, from a game object. `world.step` calls `perceive` before it decides. Afterwards it
 * calls the host's `onEnterState` and `onExitState` methods, and the handlers. A plain handler does its verb at once,
 * and a generator runs up to its next `yield` on each step.
 */
export class Controller {
  readonly #bridge: Bridge;
  readonly #tie: Tie;

  constructor(who: Agent | Squad, host: object | null = null, options: ControllerOptions = {}) {
    if (!(who instanceof Mind)) refuse(`A controller needs an Agent or a Squad, not ${shown(who)}.`);
    if (host !== null && !isObject(host)) refuse(`A host must be an object, not ${shown(host)}.`);
    checkOptions(options, "perceive", "handlers");
    const { link } = who;
    const body = host ?? {};
    const { perceive = methodOf(body, "perceive") as Perceive | undefined, handlers = {} } = options;
    this.#bridge = link.callbacks instanceof Bridge ? link.callbacks : new Bridge(link);
    this.#tie = new Tie(who, body, perceive, Object.fromEntries(recordOf(handlers, "'handlers'")), this.#bridge.report);
    this.#bridge.attach(this.#tie);
    link.callbacks = this.#bridge;
  }

  /** Ends the tie. Running generators are closed, and their requests stay open. */
  detach(): void {
    this.#bridge.release(this.#tie);
  }
}
