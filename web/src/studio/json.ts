export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
/** Keys and list indexes, from the top of the game file. */
export type Path = readonly string[];

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const fieldsOf = (value: Json | undefined): [string, Json][] => (isObject(value) ? Object.entries(value) : []);

export function at(value: Json | undefined, path: Path): Json | undefined {
  let found = value;
  for (const step of path) {
    if (Array.isArray(found)) found = found[Number(step)];
    else found = isObject(found) && Object.hasOwn(found, step) ? found[step] : undefined;
  }
  return found;
}

export const pathKey = (path: Path): string => JSON.stringify(path);
export const isSame = (a: Json | undefined, b: Json | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

export interface Difference {
  path: Path;
  from: Json | undefined;
  to: Json | undefined;
}

export function differences(from: Json | undefined, to: Json | undefined, path: Path = []): Difference[] {
  if (isSame(from, to)) return [];
  const areLists = Array.isArray(from) && Array.isArray(to) && from.length === to.length;
  if (!areLists && !(isObject(from) && isObject(to))) return [{ path, from, to }];
  const steps = new Set([...Object.keys(from), ...Object.keys(to)]);
  return [...steps].flatMap((step) => differences(at(from, [step]), at(to, [step]), [...path, step]));
}
