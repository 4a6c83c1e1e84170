// Pixi reads the user agent as it is imported, and Node 20 has no navigator. Import this first.
globalThis.navigator ??= { userAgent: "" };
