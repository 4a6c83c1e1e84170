import { afterEach, expect, it, vi } from "vitest";
import { Draft } from "../../../src/studio/Draft";

afterEach(() => {
  vi.unstubAllGlobals();
});

it("keeps text that is typed while the server does not answer", async () => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("no connection")));
  const onError = vi.fn();
  const draft = new Draft({ text: "[1]", value: [1], game: null, problems: [] }, onError);
  await draft.replace("[1, 2]");
  expect([draft.text, draft.previous]).toEqual(["[1, 2]", "[1]"]);
  expect(onError).toHaveBeenCalledOnce();
});
