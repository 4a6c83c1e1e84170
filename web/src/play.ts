import { configFromAddress } from "./core/configFromAddress";
import { openDevtools } from "./scenes/devtools";
import { start } from "./scenes/start";

start(configFromAddress(), new URLSearchParams(location.search).has("devtools") ? openDevtools : undefined).catch(
  console.error,
);
