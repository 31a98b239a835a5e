// Compiles against the installed types.
import { type Agent, Controller, loadBrain, type Point, World } from "tfaai";

const world = new World({ seed: 7n });
const brain = await loadBrain(new Uint8Array());
const wolf: Agent = world.addSquad(brain, { difficulty: "hard" }).addAgent({ genome: { aggression: 0.8 } });
wolf.offer("prey", { 7: { "Prey.Distance": 4 } });
wolf.offer("prey", new Map([[7, { "Prey.At": [1, 2] }]]));
export const where: Point = wolf.get<Point>("Self.At");
export const tactics: Int32Array = world.addCrowd(brain, { squads: 2, size: 5 }).tactics;
new Controller(wolf, null, { handlers: { *run({ speed }: { speed: number }) { yield speed; } } });

// @ts-expect-error: a tactic may be null
export const tactic: string = wolf.tactic;
// @ts-expect-error: what the binding keeps to itself is not in the types
void wolf.handle;
