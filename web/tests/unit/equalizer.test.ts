import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { ar } from "../../src/arcade/equalizer/messages/ar";
import { de } from "../../src/arcade/equalizer/messages/de";
import { en } from "../../src/arcade/equalizer/messages/en";
import { sounds } from "../../src/arcade/equalizer/sounds";
import { compileSounds } from "../../src/systems/audio/notation";

const slots = (message: string) => [...new Set(message.match(/(?<=\{)[a-zA-Z]+(?=[,}])/g))];

test.for(Object.entries({ en, de, ar }))(
  "every message in %s formats with the values of the English one",
  ([language, messages]) => {
    for (const [key, source] of Object.entries(en)) {
      const values = Object.fromEntries(slots(source).map((name) => [name, 2]));
      expect(new IntlMessageFormat(messages[key as keyof typeof en], language).format(values), key).not.toMatch(
        /[{}]|^$/,
      );
    }
  },
);

test.for(["road", "battle", "boss"])("the tracks of the tune %s are equally long, so that it loops", (name) => {
  const tune = sounds.scores[name];
  const lengths = tune?.tracks.map((track) => {
    const sound = compileSounds({ ...sounds, scores: { alone: { ...tune, tracks: [track] } } }).sounds?.alone;
    return sound?.type === "synth" && sound.score.seconds.toFixed(3);
  });
  expect(new Set(lengths).size).toBe(1);
  expect(Number(lengths?.[0])).toBeGreaterThan(10);
});
