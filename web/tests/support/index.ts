export * from "./accessibility";
export * from "./arcade";
export * from "./browser";
export * from "./game";
export * from "./hurry";
export * from "./proxy";
export * from "./server";
export * from "./studio";
