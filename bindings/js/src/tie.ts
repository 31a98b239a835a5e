/** Runs one game object's callbacks for its squad or agent. */
import { Agent, type Squad } from "./agents.js";
import { isObject } from "./arguments.js";
import type { Brain } from "./brain.js";
import type { Change } from "./changes.js";
import { AGENT, NAMES, SQUAD } from "./codes.js";
import { core, intsAt, room } from "./core.js";
import { refuse, TfaaiError } from "./errors.js";
import {
  callbackName, type Handler, type Handlers, handlersOf, methodOf, strayCallbacks, strayHandlers,
} from "./hosts.js";
import type { Written } from "./keys.js";
import type { Request, RequestId } from "./request.js";

export type Perceive = () => Readonly<Record<string, Written>> | null | void;
/** Keeps a callback's error until everyone has been served. */
export type Report = (who: Agent | Squad, state: string, doing: string, error: unknown) => void;

function isGenerator(value: unknown): value is Generator<unknown, unknown> {
  return isObject(value) && Object.prototype.toString.call(value) === "[object Generator]";
}

function depthOf(path: string): number {
  return path.split(".").length;
}

export class Tie {
  readonly #scope: number;
  readonly #handlers: Map<string, Handler>;
  readonly #running = new Map<RequestId, { request: Request; action: Generator<unknown, unknown> }>();
  #entered: string[]; // the states that the host knows to be active

  /** Throws with all that the host lacks. */
  constructor(
    readonly who: Agent | Squad,
    private readonly host: object,
    private readonly perceive: Perceive | undefined,
    private readonly given: Handlers,
    private readonly report: Report,
  ) {
    const { brain } = who;
    const problems = [...strayHandlers(brain, given), ...strayCallbacks(brain, host)];
    this.#scope = who instanceof Agent ? AGENT : SQUAD;
    this.#handlers = handlersOf(who.known, this.#scope, host, given, problems);
    if (perceive !== undefined && typeof perceive !== "function") problems.push("'perceive' must be a function.");
    if (problems.length) refuse([`This host cannot control '${brain.name}':`, ...problems].join("\n"));
    this.#entered = who.active;
  }

  /** Adds to `problems` what the host lacks for an edited brain. Returns what ties it to that. */
  prepare(edit: Brain, problems: string[]): () => void {
    const handlers = handlersOf({ brain: edit, address: edit.address }, this.#scope, this.host, this.given, problems);
    const renamed = this.#newPaths(edit);
    return () => {
      handlers.forEach((handler, verb) => this.#handlers.set(verb, handler)); // a restore may bring the old verbs back
      this.#entered = renamed;
    };
  }

  /** What an edit calls the entered states. Those that are gone keep their names, and have yet to be left. */
  #newPaths(edit: Brain): string[] {
    const { brain, address } = this.who.known;
    const paths = this.who.pathsOf(brain);
    const list = room(4 * paths.length);
    if (!core.js_heirs(address, edit.address, this.#scope === AGENT ? NAMES.tacticPaths : NAMES.intentPaths, list)) {
      throw new TfaaiError("no-memory", "WebAssembly has no memory left for the reload.");
    }
    const heirs = intsAt(list, paths.length);
    return this.#entered.map((path) => this.who.pathsOf(edit)[heirs[paths.indexOf(path)]] ?? path);
  }

  #guard(doing: string, callback: () => unknown, state = this.#entered.at(-1) ?? "no state"): void {
    try {
      callback();
    } catch (error) {
      this.report(this.who, state, doing, error);
    }
  }

  sense(): void {
    const { who, perceive } = this;
    if (!perceive || (who instanceof Agent && !who.alive)) return;
    this.#guard("perceive", () => who.update(perceive() ?? {}));
  }

  hear({ kind, name, request }: Change): void {
    if (request === null) this.#pass(kind, name);
    else if (kind === "cancel") this.#stop(request);
  }

  #pass(way: string, path: string): void {
    this.#entered = this.#entered.filter((state) => state !== path);
    if (way === "enter") this.#entered.push(path);
    const name = callbackName(way, path);
    this.#guard(name, () => methodOf(this.host, name)?.(undefined), path);
  }

  act(): void {
    this.#stopClosed();
    for (const request of this.who.requests) {
      let succeeded = false as boolean | undefined;
      this.#guard(request.verb, () => (succeeded = this.#carryOut(request)));
      if (succeeded === undefined) continue;
      this.#running.delete(request.id);
      if (succeeded) request.succeed();
      else request.fail();
    }
  }

  /** Whether the request succeeded, or undefined while it is running. */
  #carryOut(request: Request): boolean | undefined {
    let action = this.#running.get(request.id)?.action;
    if (!action) {
      const handler = this.#handlers.get(request.verb) ?? refuse(`Nothing handles the verb '${request.verb}'.`);
      const result = handler(request.params);
      if (result instanceof Promise) refuse("A handler cannot be async. Write a long action as a plain generator.");
      if (!isGenerator(result)) return result !== false;
      action = result;
      this.#running.set(request.id, { request, action });
    }
    const { done, value } = action.next();
    return done ? value !== false : undefined;
  }

  #stop(id: RequestId): void {
    const running = this.#running.get(id);
    this.#running.delete(id);
    if (running) this.#guard(`cancelling ${running.request.verb}`, () => running.action.return(undefined));
  }

  stopAll(): void {
    for (const id of this.#running.keys()) this.#stop(id);
  }

  #stopClosed(): void {
    for (const [id, { request }] of this.#running) if (request.status !== "open") this.#stop(id);
  }

  /** Tells the host of what happened outside a step: a death, a removal or a rollback. */
  catchUp(): void {
    this.#stopClosed();
    const active = this.who.exists ? this.who.active : [];
    const left = this.#entered.filter((path) => !active.includes(path));
    for (const path of left.sort((one, other) => depthOf(other) - depthOf(one))) this.#pass("exit", path);
    for (const path of active) if (!this.#entered.includes(path)) this.#pass("enter", path);
  }
}
