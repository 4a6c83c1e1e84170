import type { Stage } from "../slot/kit/Stage";
import type { Feature, IFeatureController } from "./Feature";

/** A feature, or a function that makes one for each stage. Views that it puts on `stage.board` go with the stage. */
export type FeatureSource = Feature | IFeatureController | ((stage: Stage) => Feature);

const sources = new Map<string, FeatureSource>();

/** A studio's features. One with the id of a built-in feature takes its place. */
export const FeatureRegistry = {
  /** Register before the `SlotMachine` scene opens. Returns the function that undoes this. */
  register(id: string, source: FeatureSource): () => void {
    if (typeof source !== "function") checked(id, source);
    sources.set(id, source);
    return () => void sources.delete(id);
  },

  has(id: string): boolean {
    return sources.has(id);
  },

  /** Makes the built-in features and then the registered ones, leaving out those that `wanted` refuses. @internal */
  create(stage: Stage, builtIn: Record<string, FeatureSource>, wanted: (id: string) => boolean): Feature[] {
    return [...new Map([...Object.entries(builtIn), ...sources])]
      .filter(([id]) => wanted(id))
      .map(([id, source]) => checked(id, typeof source === "function" ? source(stage) : source));
  },
};

function checked(id: string, feature: Feature | IFeatureController): Feature {
  const missing = (["canEnter", "enter", "exit"] as const).filter((name) => typeof feature?.[name] !== "function");
  if (missing.length > 0) throw new Error(`The feature "${id}" needs these methods: ${missing.join(", ")}.`);
  if ("id" in feature) {
    if (feature.id !== id)
      throw new Error(`The feature "${feature.id}" is registered as "${id}". Use one id for both.`);
    return feature;
  }
  return { id, canEnter: () => feature.canEnter(), enter: () => feature.enter(), exit: () => feature.exit() };
}
