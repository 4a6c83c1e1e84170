import { configFromAddress } from "../core/configFromAddress";
import type { ArcadeGame } from "./contract";
import { startArcade } from "./start";

const modules = import.meta.glob<ArcadeGame>("./*/index.ts", { import: "default" });
const games = Object.fromEntries(Object.entries(modules).map(([path, load]) => [path.split("/")[1], load]));

startArcade(games, configFromAddress()).catch(console.error);
