/** The enumerations of tfaai.h, whose numbers never change. */

export const NONE = -1;
export const EVERYONE = 0n;
export const LONGEST_STEP = 1e9;
export const LARGEST_CROWD = 20_000_000;

export const SQUAD = 1;
export const AGENT = 2;
export const CROWD = 3;
export const SCOPES = ["world", "squad", "agent", "crowd"] as const;

export const NAMES = {
  keys: 0, targets: 1, genes: 2, genomes: 3, difficulties: 4, roles: 5, events: 6, verbs: 7, params: 8, words: 9,
  intents: 10, tactics: 11, intentPaths: 12, tacticPaths: 13,
};
export const TYPES = ["score", "number", "flag", "tag", "time", "target", "coordinate"] as const;
export const WRITERS = ["host", "runtime", "profile", "brain"] as const;
export const OUTCOMES = ["cancelled", "open", "succeeded", "failed"] as const;
export const PARAM_TYPES = ["number", "whole", "flag", "word", "key"] as const;
export const CHANGES = ["enter", "exit", "request", "cancel"] as const;
export const LOSSES = [
  "state", "key", "role", "target", "difficulty", "gene", "values", "memory", "candidates", "event", "place", "tree",
  "request", "timer", "patch",
] as const;
export const TAKE = { blocks: 0, all: 1, last: 2 };
