import { LOSSES, SCOPES } from "./codes.js";
import { core, intAt, textAt } from "./core.js";
import type { Link } from "./link.js";
import { tfaai_loss } from "./structs.js";

const MOST_WARNED_OF = 10;

/** Something that a reload, or opening a save with a patched brain, dropped or restarted. */
export interface Loss {
  readonly kind: (typeof LOSSES)[number];
  readonly scope: (typeof SCOPES)[number];
  /** The squads or agents that it befell. */
  readonly members: number;
  readonly brain: string;
  /** In the old brain. */
  readonly name: string;
  readonly message: string;
}

export function listLosses(link: Link): Loss[] {
  return link.list(tfaai_loss.sizeof, (...list) => core.tfaai_losses(link.world, ...list), (loss) => ({
    kind: LOSSES[intAt(loss + tfaai_loss.kind)],
    scope: SCOPES[intAt(loss + tfaai_loss.scope)],
    members: intAt(loss + tfaai_loss.members),
    brain: textAt(intAt(loss + tfaai_loss.brain)),
    name: textAt(intAt(loss + tfaai_loss.name)),
    message: textAt(intAt(loss + tfaai_loss.message)),
  }));
}

export function warningOf(losses: readonly Loss[]): string {
  const lines = losses.slice(0, MOST_WARNED_OF).map((loss) => `  ${loss.brain}: ${loss.message}`);
  if (losses.length > MOST_WARNED_OF) lines.push(`  world.losses has ${losses.length - MOST_WARNED_OF} more.`);
  return ["Not everything was carried over:", ...lines].join("\n");
}
