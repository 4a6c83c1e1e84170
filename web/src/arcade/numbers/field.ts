// The field that tickets fall through, drawn in four kinds of hexagon.
import type { Graphics } from "pixi.js";
import { hexagon, type Ink, laneX, type Plan } from "./look";

/** From one hexagon of a wall or the floor to the next. */
const PITCH = 22;
const OBSTACLE_RADIUS = 13;

/** What a ticket breaks on at the foot of its lane. */
export const obstacle = ({ field }: Plan, x: number) => hexagon(x, field.y + field.height + 4, OBSTACLE_RADIUS);

export function drawField(board: Graphics, plan: Plan, lanes: number, ink: Ink): void {
  const { x, y, width, height } = plan.field;
  const floor = y + height;
  const middles = Array.from({ length: lanes }, (_, lane) => laneX(plan, lane, lanes));
  board.roundRect(x, y, width, height, 10).fill(ink.field);

  // Normal: the course of each lane.
  for (const middle of middles) for (let dot = floor - 30; dot > y + 16; dot -= 44) board.poly(hexagon(middle, dot, 3));
  board.fill(ink.rule);

  // Edge: the two walls.
  for (let cell = floor - PITCH + 4; cell > y + 6; cell -= PITCH) {
    for (const wall of [x, x + width]) board.poly(hexagon(wall, cell, 6));
  }
  board.fill(ink.ground).stroke({ color: ink.rule, width: 1.5 });

  // Divider: the floor, from each obstacle or wall to the next.
  const posts = [x - PITCH / 2, ...middles, x + width + PITCH / 2];
  for (const [index, to] of posts.slice(1).entries()) {
    const from = posts[index] ?? to;
    const cells = Math.round((to - from) / PITCH);
    for (let cell = 1; cell < cells; cell++) board.poly(hexagon(from + ((to - from) * cell) / cells, floor + 4, 9));
  }
  board.fill(ink.ground).stroke({ color: ink.dim, width: 1.5 });

  for (const middle of middles) board.poly(obstacle(plan, middle));
  board.fill(ink.dim).stroke({ color: ink.ground, width: 3 });
}
