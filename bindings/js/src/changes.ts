import type { Agent, Squad } from "./agents.js";
import { CHANGES } from "./codes.js";
import { bytes, core, intAt, longAt } from "./core.js";
import type { Link } from "./link.js";
import { narrowed, type RequestId } from "./request.js";
import { tfaai_change } from "./structs.js";

/** Something that a step did. */
export interface Change {
  readonly kind: "enter" | "exit" | "request" | "cancel";
  readonly who: Agent | Squad;
  /** A state's path, or a verb. */
  readonly name: string;
  readonly request: RequestId | null;
}

function changeAt(link: Link, address: number): Change {
  const who = link.objectFor<Agent | Squad>(longAt(address + tfaai_change.who));
  const brain = link.brainFor(intAt(address + tfaai_change.brain));
  const request = longAt(address + tfaai_change.request);
  const names = request < 0n ? who.pathsOf(brain) : brain.verbs;
  return {
    kind: CHANGES[intAt(address + tfaai_change.kind)],
    who,
    name: names[intAt(address + tfaai_change.subject)] ?? "",
    request: request < 0n ? null : narrowed(request),
  };
}

/** `withEarlier` leads with those that deaths, removals and reloads made before the step. */
export function listChanges(link: Link, withEarlier: boolean): Change[] {
  const changes = link.list(
    tfaai_change.sizeof,
    (...list) => core.tfaai_changes(link.world, ...list),
    (address) => (withEarlier || !bytes[address + tfaai_change.is_earlier] ? changeAt(link, address) : null),
  );
  return changes.filter((change) => change !== null);
}
