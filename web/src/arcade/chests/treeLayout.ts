import type { ChestsSheet, Skill } from "../../generated/chests";

/** Gives each leaf a column of its own, and centres each skill over those that need it. */
export function layOutTree(skills: ChestsSheet["skills"]) {
  const places = new Map<Skill, { column: number; row: number }>();
  let columns = 0;
  const placeBelow = (parent: Skill | null, row: number): number[] =>
    (Object.keys(skills) as Skill[])
      .filter((skill) => skills[skill].requires === parent)
      .map((skill) => {
        const place = { column: 0, row };
        places.set(skill, place);
        const below = placeBelow(skill, row + 1);
        place.column = below.length > 0 ? (Math.min(...below) + Math.max(...below)) / 2 : columns++;
        return place.column;
      });
  placeBelow(null, 0);
  return { places, columns, rows: Math.max(...[...places.values()].map(({ row }) => row)) + 1 };
}
