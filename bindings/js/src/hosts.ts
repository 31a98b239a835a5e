/** Finds the methods of a game object that serve a brain, and says what is wrong with them. */
import type { Brain } from "./brain.js";
import { bytesAt, core, room } from "./core.js";
import { suggest } from "./errors.js";

/** Carries out one verb, given its parameters by name. It may be a generator. Returning false fails the request. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that a handler can state its verb's parameters
export type Handler = (params: any) => unknown;
export type Handlers = Readonly<Record<string, Handler>>;

const STATE_CALLBACK = /^on(Enter|Exit)[A-Z]|^on_(enter|exit)_/;

function camelCase(name: string): string {
  return name.replace(/[._]+(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** `way` is enter or exit. */
export function callbackName(way: string, path: string): string {
  return camelCase(`on_${way}_${path}`);
}

/** Its own, and those of its classes, but not those that every object has. */
function namesIn(host: object | null): string[] {
  if (host === null || host === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(host).filter((name) => name !== "constructor");
  return [...own, ...namesIn(Object.getPrototypeOf(host) as object | null)];
}

export function methodOf(host: object, ...names: string[]): Handler | undefined {
  for (const name of names) {
    const found: unknown = Reflect.get(host, name);
    const isInherent = found === host.constructor || found === Reflect.get(Object.prototype, name);
    if (typeof found === "function" && !isInherent) return found.bind(host) as Handler;
  }
  return undefined;
}

/** One for each verb that a graph requests: the one given, or else the host's method. `address` is the core's brain. */
export function handlersOf(
  { brain, address }: { brain: Brain; address: number },
  scope: number,
  host: object,
  given: Handlers,
  problems: string[],
): Map<string, Handler> {
  const flags = room(brain.verbs.length);
  core.tfaai_requested_verbs(address, scope, flags);
  const isRequested = bytesAt(flags, brain.verbs.length);
  const handlers = new Map<string, Handler>();
  for (const verb of brain.verbs.filter((_, number) => isRequested[number])) {
    const handler = methodOf(given, verb, camelCase(verb)) ?? methodOf(host, verb, camelCase(verb));
    if (!handler) {
      problems.push(`Nothing handles the verb '${verb}'. Add a method or a handler ${camelCase(verb)}(params).`);
    } else if (Object.prototype.toString.call(handler).includes("Async")) {
      problems.push(`The handler of '${verb}' is async. Write a long action as a plain generator.`);
    } else {
      handlers.set(verb, handler);
    }
  }
  return handlers;
}

export function strayHandlers(brain: Brain, given: Handlers): string[] {
  const known = [...brain.verbs, ...brain.verbs.map(camelCase)];
  const stray = Object.keys(given).filter((verb) => !known.includes(verb));
  return stray.map((verb) => `'${verb}' is not a verb. ${suggest(verb, brain.verbs)}`);
}

/** One host may serve a squad and an agent, so the states of either are valid. */
export function strayCallbacks(brain: Brain, host: object): string[] {
  const paths = [...brain.intentPaths, ...brain.tacticPaths];
  const known = paths.flatMap((path) => [callbackName("enter", path), callbackName("exit", path)]);
  const stray = namesIn(host).filter((name) => STATE_CALLBACK.test(name) && !known.includes(name));
  return stray.map((name) => `'${name}' names no state. ${suggest(camelCase(name), known)}`);
}
