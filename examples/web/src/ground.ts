/** Paints a map, in metres. */
import { codes } from "./data";
import type { Match } from "./match";

const FOREST = { floor: "#26352a", speck: "#2b3c2f", wall: "#0d1410", rim: "#41563f" };
const ARENA = { floor: "#272f39", speck: "#2b343f", wall: "#0d1116", rim: "#4a596b" };

export function paintGround(pen: CanvasRenderingContext2D, match: Match): void {
  const { width, height } = match.mission;
  const colours = match.isMission ? FOREST : ARENA;
  const fill = (colour: string, ...box: [number, number, number, number]) => {
    pen.fillStyle = colour;
    pen.fillRect(...box);
  };
  fill(colours.floor, 0, 0, width, height);
  match.terrain.forEach((terrain, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (terrain === codes.WALL) {
      fill(colours.wall, x, y, 1.03, 1.03);
      if (match.terrain[cell + width] < codes.WALL) fill(colours.rim, x, y + 0.8, 1.03, 0.2);
    } else if (terrain === codes.CRATE) {
      fill("#5b452c", x + 0.04, y + 0.04, 0.92, 0.92);
      fill("#82643f", x + 0.14, y + 0.14, 0.72, 0.72);
    } else if (terrain === codes.GRASS) {
      fill("#2f5233", x, y, 1.03, 1.03);
      for (let blade = 0; blade < 6; blade++) {
        fill("#4a7d48", x + 0.06 + 0.155 * blade, y + ((cell * 7 + blade * blade * 5) % 11) / 16, 0.05, 0.3);
      }
    } else if ((x + y) % 2) {
      fill(colours.speck, x, y, 1, 1);
    }
  });
}
