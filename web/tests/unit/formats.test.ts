import { afterEach, expect, test, vi } from "vitest";
import { openManifest } from "../../src/core/assets/integrity";
import { AudioSystem } from "../../src/systems/audio/AudioSystem";
import { storedIdentity } from "../../src/systems/net/session";
import { wasWitnessed } from "../../src/systems/net/witness";
import { loadSettings, parseSettings, saveSettings } from "../../src/systems/state/settings";

// What a browser holds after a visit to release 0.1. Every later release must read it.
const FORMAT_1 = {
  "oddsmith.player": '{"format":1,"value":"the-token"}',
  "oddsmith.audio": '{"format":1,"value":{"muted":true,"volume":0.3}}',
  "oddsmith.commitments": '{"format":1,"value":{"c0ffee":4}}',
  "oddsmith.settings": `{"format":1,"value":{"turbo":true,"reducedMotion":true,"highContrast":null,"haptics":false,
    "shortcuts":false,"language":"de","tutorialOffered":true,"stakes":{"g":200000}}}`,
};

function browserWith(entries: Record<string, string>) {
  const stored = new Map(Object.entries(entries));
  vi.stubGlobal("localStorage", { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) });
  return stored;
}

afterEach(() => void vi.unstubAllGlobals());

test("storage of format 1 is read", () => {
  browserWith(FORMAT_1);
  const { muted, volume } = new AudioSystem();
  expect([storedIdentity(), muted, volume]).toEqual(["the-token", true, 0.3]);
  expect([3, 4].map((nonce) => wasWitnessed({ commitment: "c0ffee", nonce }))).toEqual([false, true]);
  expect(loadSettings()).toMatchObject(JSON.parse(FORMAT_1["oddsmith.settings"]).value);
});

test("an entry of a later format is neither read nor replaced, and a damaged one is replaced", () => {
  const later = '{"format":2,"value":{"turbo":true}}';
  const stored = browserWith({ "oddsmith.settings": later });
  expect(loadSettings().turbo).toBe(false);
  saveSettings(parseSettings({ language: "ar" }));
  expect(stored.get("oddsmith.settings")).toBe(later);

  stored.set("oddsmith.settings", "{");
  saveSettings(parseSettings({ language: "ar" }));
  expect(loadSettings().language).toBe("ar");
});

test.each(['{"format":2,"key":"","signature":"","payload":""}', '{"format":2,"signatures":[]}'])(
  "the manifest %s is refused for its format",
  (text) => expect(() => openManifest(text, [], "manifest.json")).toThrow(/format 2.*Update the runtime/),
);
