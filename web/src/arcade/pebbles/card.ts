import type { LobbyCard } from "../contract";
import { messages } from "./messages";
import type { Types } from "./types";

export default { messages } satisfies LobbyCard<Types>;
