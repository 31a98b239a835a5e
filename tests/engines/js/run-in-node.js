// node run-in-node.js FOLDER SCRIPT...
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { runScripts } from "./runner.js";

const [folder, ...paths] = process.argv.slice(2);

for (const home of new Set(paths.map((path) => dirname(path)))) {
  const own = paths.filter((path) => dirname(path) === home);
  await runScripts(own.map((path) => ({ name: basename(path), text: readFileSync(path, "utf8") })), {
    brain: (name) => readFileSync(join(home, name)),
    read: (file) => readFileSync(join(folder, file)),
    write: (file, blocks) => writeFileSync(join(folder, file), Buffer.concat(blocks)),
  });
}
