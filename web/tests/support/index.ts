export * from "./browser";
export * from "./game";
export * from "./proxy";
export * from "./server";
