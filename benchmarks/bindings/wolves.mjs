// The contender for Node. __init__.py says what each does.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { loadBrain, World } from "tfaai";

const INPUTS = ["Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression"];
const [folder, ...numbers] = process.argv.slice(2);
const [squads, steps, passes, calls] = numbers.map(Number);
const doublesIn = (name) => new Float64Array(new Uint8Array(readFileSync(join(folder, name))).buffer);

function bestSeconds(pass) {
  const times = Array.from({ length: passes }, () => {
    const start = performance.now();
    pass();
    return performance.now() - start;
  });
  return Math.min(...times) / 1000;
}

const brain = await loadBrain(readFileSync(join(folder, "wolves.tfb")));
const world = new World();
const crowd = world.addCrowd(brain, { squads, size: 5, genomes: doublesIn("genes.f64") });
const frames = doublesIn("frames.f64");
const size = INPUTS.length * crowd.length;
const stepping = bestSeconds(() => {
  for (let step = 0; step < steps; step++) {
    crowd.write(INPUTS, frames.subarray(step * size, (step + 1) * size));
    world.step(0.1);
  }
});

const wolf = new World().addAgent(brain);
const calling = bestSeconds(() => {
  for (let call = 0; call < calls; call++) wolf.set("Threat.LOS", (call % 1024) / 1024);
});
console.log(`${stepping / steps} ${calling / calls} ${world.digest()}`);
