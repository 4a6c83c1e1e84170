import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { IntlMessageFormat } from "intl-messageformat";
import { describe, expect, test, vi } from "vitest";
import { parseJson } from "../../../src/core/assets/download";
import { ar } from "../../../src/systems/i18n/ar";
import { de } from "../../../src/systems/i18n/de";
import { en } from "../../../src/systems/i18n/en";
import { I18n } from "../../../src/systems/i18n/I18n";
import { chooseLocale } from "../../../src/systems/i18n/locale";
import { SEEDED } from "./fixtures";

async function speaking(locale, code = "FUN", decimals = 2) {
  const i18n = new I18n();
  await i18n.use([locale]);
  i18n.currency = { code, decimals };
  return i18n;
}

describe("messages", () => {
  const argumentsOf = (message) =>
    [...new Set(new IntlMessageFormat(message).getAst().flatMap((part) => (part.type ? [part.value] : [])))].sort();

  test.each(Object.entries({ de, ar }))("in %s have English's keys and arguments", (_, catalog) => {
    const shape = (messages) => Object.entries(messages).map(([key, message]) => [key, argumentsOf(message)]);
    expect(Object.fromEntries(shape(catalog))).toEqual(Object.fromEntries(shape(en)));
  });

  test("exist for every key that the source names", () => {
    const source = new URL("../../../src/", import.meta.url);
    const files = readdirSync(source, { recursive: true }).filter((file) => /^(?!arcade).*\.ts$/.test(file));
    const keys = files.flatMap((file) => [...readFileSync(new URL(file, source), "utf8").matchAll(/\bt\("([\w.]+)"/g)]);
    expect(keys.length).toBeGreaterThan(100);
    expect(keys.map((match) => match[1]).filter((key) => !(key in en))).toEqual([]);
  });

  test("take Arabic's plural forms and direction", async () => {
    const i18n = await speaking("ar-EG");
    const said = [1, 2, 5, 15].map((spins) => i18n.t("stage.freeGamesWon", { spins }));
    expect(said).toEqual(["دورة مجانية واحدة", "دورتان مجانيتان", "٥ دورات مجانية", "١٥ دورة مجانية"]);
    expect(i18n.dir).toBe("rtl");
  });

  test("of a theme come between a studio's and the shipped ones, and a faulty one gives way", async () => {
    const i18n = await speaking("de");
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    i18n.add("de", { "hud.win": "Beute" });
    i18n.useTheme({
      en: { "hud.stake": "Wager" },
      de: { "hud.win": "Fang", "hud.spin": "Los", "stage.line": "{lin}" },
    });
    const said = () => ["hud.win", "hud.spin", "hud.stake", "stage.line"].map((key) => i18n.t(key, { line: 3 }));
    expect(said()).toEqual(["Beute", "Los", de["hud.stake"], "Linie 3"]);
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
    i18n.useTheme({});
    expect(said()[1]).toBe(de["hud.spin"]);
  });

  const games = new URL("../../../../games/", import.meta.url);
  const themeOf = (id) => new URL(`${id}/theme/theme.json`, games);
  test.each(readdirSync(games).filter((id) => existsSync(themeOf(id))))("of %s are whole in each language", (id) => {
    const { messages, symbols } = parseJson(new Uint8Array(readFileSync(themeOf(id))).buffer, id);
    const named = Object.keys(symbols).flatMap((name) => (symbols[name].label ? `symbol.${name}` : []));
    for (const language of ["de", "ar"]) {
      expect(Object.keys(messages[language]).sort()).toEqual([...Object.keys(messages.en), ...named].sort());
      for (const key of Object.keys(messages.en)) {
        // A mode's words are the theme's alone, and are given no values.
        const given = key.startsWith("mode.") ? [] : argumentsOf(en[key]);
        for (const own of [messages.en, messages[language]]) expect(argumentsOf(own[key])).toEqual(given);
      }
    }
  });

  test("give odds of any length in a few characters", async () => {
    const { odds } = await speaking("de");
    expect([odds(1 / 112_753_350), odds(1 / 2.485e66)]).toEqual(["112.753.350", "\u20662,5\u00a0×\u00a010⁶⁶\u2069"]);
  });

  test("of a studio win over shipped ones, and fall back to English", async () => {
    const i18n = new I18n();
    i18n.add("sv", { "hud.spin": "Snurra" }, "Svenska");
    i18n.add("en", { "hud.win": "Loot" });
    await i18n.use(["sv-SE"]);
    expect(["hud.spin", "hud.win", "hud.stake", "toString"].map((key) => i18n.t(key))).toEqual([
      ...["Snurra", "Loot", "Stake", "toString"],
    ]);
  });
});

describe("the locale", () => {
  test.each([
    [["de", "en-US", "de-CH"], "de-CH"],
    [[" AR_eg "], "ar-EG"],
    [["fr-FR", "de"], "de"],
    [[null, "", "not a tag", "fr", "en-GB"], "en-GB"],
    [["ja"], "en"],
  ])("for %j is %s", (wanted, expected) => {
    expect(chooseLocale(wanted, ["en", "de", "ar"])).toBe(expected);
  });

  test("is one that Intl takes, whatever was typed", () => {
    fc.assert(
      fc.property(
        fc.array(
          fc.oneof(
            fc.string(),
            fc.string().map((tail) => `de-${tail}`),
          ),
        ),
        (wanted) => {
          expect(new Intl.Locale(chooseLocale(wanted, ["en", "de"])).language).toMatch(/^(en|de)$/);
        },
      ),
      SEEDED,
    );
  });
});

describe("money", () => {
  test.each([
    ["en", "FUN", 2, 1_024_000_000, "1,024.00"],
    ["en-GB", "GBP", 2, 200_000, "£0.20"],
    ["de", "EUR", 2, 1_234_500_000, "1.234,50 €"],
    ["en", "JPY", 0, 1_500_000_000, "¥1,500"],
    ["en", "KWD", 3, 1_250_000, "KWD 1.250"],
    ["en", "USDT", 6, 1, "0.000001 USDT"],
    ["en", "USD", 2, 1_999_999, "$1.99"],
    ["en", "USD", 2, -1, "$0.00"],
    ["ar-EG", "FUN", 2, 1_234_500_000, "١٬٢٣٤٫٥٠"],
  ])("in %s and %s with %i decimals shows %i as %s", async (locale, code, decimals, amount, expected) => {
    expect((await speaking(locale, code, decimals)).money(amount).replaceAll("\u00a0", " ")).toBe(expected);
  });

  test("keeps every digit of every amount", async () => {
    const i18n = await speaking("en", "FUN", 6);
    fc.assert(
      fc.property(fc.maxSafeInteger(), (amount) => {
        expect(BigInt(i18n.money(amount).replace(/[,.]/g, ""))).toBe(BigInt(amount));
      }),
      SEEDED,
    );
  });

  test("has forms for a net position, a small prize and a clock", async () => {
    const { signedMoney, exactMoney, clock } = await speaking("en");
    expect([signedMoney(500_000), signedMoney(0), exactMoney(2500)]).toEqual(["+0.50", "0.00", "0.0025"]);
    expect([clock(59_999), clock(61_000), clock(3_725_000), clock(-5)]).toEqual(["0:59", "1:01", "1:02:05", "0:00"]);
  });
});
