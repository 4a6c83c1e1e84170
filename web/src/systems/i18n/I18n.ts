import { IntlMessageFormat } from "intl-messageformat";
import { en } from "./en";
import { chooseLocale, directionOf, LANGUAGES, languageOf } from "./locale";

export type MessageKey = keyof typeof en;
/** ICU messages by key. */
export type Messages = Readonly<Record<string, string>>;
export type MessageValues = Record<string, string | number>;

export interface Currency {
  code: string;
  decimals: number;
}

const CATALOGS: Record<string, () => Promise<Messages>> = {
  de: async () => (await import("./de")).de,
  ar: async () => (await import("./ar")).ar,
};
const MONEY_DECIMALS = 6;
/** Play money's code. It is no currency, so its amounts stand bare. */
const PLAY_MONEY = "FUN";

/** Messages, numbers and money in the player's language. */
export class I18n {
  locale = "en";
  /** @internal */
  currency: Currency = { code: PLAY_MONEY, decimals: 2 };
  /** The languages on offer, each under its own name. @internal */
  readonly languages: Record<string, string> = { ...LANGUAGES };
  private readonly shipped = new Map<string, Messages>([["en", en]]);
  private readonly added = new Map<string, Messages>();
  private themed = new Map<string, Messages>();
  private readonly compiled = new Map<string, IntlMessageFormat>();
  private readonly formats = new Map<string, Intl.NumberFormat>();

  get dir(): "ltr" | "rtl" {
    return directionOf(this.locale);
  }

  /** Switches to the first of `wanted` that is on offer. If its messages cannot be loaded, nothing changes. @internal */
  async use(wanted: readonly (string | null | undefined)[]): Promise<void> {
    const locale = chooseLocale(wanted, Object.keys(this.languages));
    const language = languageOf(locale);
    const catalog = await CATALOGS[language]?.();
    if (catalog) this.shipped.set(language, catalog);
    this.locale = locale;
    this.compiled.clear();
    this.formats.clear();
  }

  /** Adds a studio's messages, or a whole language under its own `name`. They win over shipped ones. */
  add(language: string, messages: Messages, name?: string): void {
    this.added.set(language, { ...this.added.get(language), ...messages });
    this.languages[language] = name ?? this.languages[language] ?? language;
  }

  /** Takes a theme's messages, by language, in place of the last one's. Only those of `add` win over them. @internal */
  useTheme(messages: Readonly<Record<string, Messages>>): void {
    this.themed = new Map(Object.entries(messages));
  }

  has(key: string): boolean {
    return this.sources(key).length > 0;
  }

  /** The message in this language, or else in English, or else its key. A faulty message gives way to the next. */
  readonly t = (key: MessageKey | (string & {}), values?: MessageValues): string => {
    for (const source of this.sources(key)) {
      if (!source.includes("{")) return source;
      try {
        const message =
          this.compiled.get(source) ?? new IntlMessageFormat(source, this.locale, {}, { ignoreTag: true });
        this.compiled.set(source, message);
        return String(message.format(values));
      } catch (error) {
        console.warn(`The message ${key} is passed over: ${source}`, error);
      }
    }
    return key;
  };

  /** Millionths as money, cut (never rounded up) to the currency's decimals. */
  readonly money = (amount: number): string => this.formatMoney(amount, this.currency.decimals, "auto");

  /** Like `money`, with a sign on gains too. @internal */
  readonly signedMoney = (amount: number): string => this.formatMoney(amount, this.currency.decimals, "exceptZero");

  /** Like `money`, with further decimals where the amount has them, as a prize in a paytable may. @internal */
  readonly exactMoney = (amount: number): string => this.formatMoney(amount, MONEY_DECIMALS, "auto");

  readonly number = (value: number): string => this.format({ maximumFractionDigits: 2 }).format(value);

  /** A simulated return has its margin, and no more digits than that leaves it. @internal */
  readonly rtp = ({ rtp, rtpMargin }: { rtp: number; rtpMargin?: number }): string => {
    if (rtpMargin === undefined) return this.percent(rtp);
    const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
    const margin = this.format(digits).format(Math.max(0.1, rtpMargin * 100));
    return `${this.format({ style: "percent", ...digits }).format(rtp)}\u00a0±\u00a0${margin}`;
  };

  /** The N of a chance of 1 in N. Beyond a trillion it is a power of ten, or it would fill lines. @internal */
  readonly odds = (probability: number): string => {
    if (probability > 1e-12) return this.number(Math.round(1 / probability));
    const [mantissa, power = ""] = (1 / probability).toExponential(1).split("e+");
    const raised = [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
    return `\u2066${this.format({ numberingSystem: "latn" }).format(Number(mantissa))}\u00a0×\u00a010${raised}\u2069`;
  };

  readonly percent = (share: number): string =>
    this.format({ style: "percent", minimumFractionDigits: 2, maximumFractionDigits: 2 }).format(share);

  /** A simulated one has two digits, as further ones would be noise. It is never rounded up to a sure win. @internal */
  readonly hitRate = ({ hitRate, method }: { hitRate: number; method: string }): string =>
    method === "exact" || hitRate > 0.99
      ? this.percent(hitRate)
      : this.format({ style: "percent", maximumSignificantDigits: 2 }).format(hitRate);

  /** A duration as m:ss or h:mm:ss. */
  readonly clock = (milliseconds: number): string => {
    const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return parts
      .slice(parts[0] ? 0 : 1)
      .map((part, index) => this.format({ minimumIntegerDigits: index ? 2 : 1 }).format(part))
      .join(":");
  };

  readonly dateTime = (time: number): string =>
    new Date(time).toLocaleString(this.locale, { dateStyle: "short", timeStyle: "medium" });

  readonly list = (items: readonly string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
    new Intl.ListFormat(this.locale, { type }).format(items);

  private sources(key: string): string[] {
    return [languageOf(this.locale), "en"]
      .flatMap((name) => [this.added.get(name), this.themed.get(name), this.shipped.get(name)])
      .flatMap((catalog) => (catalog && Object.hasOwn(catalog, key) ? (catalog[key] ?? []) : []));
  }

  private formatMoney(amount: number, decimals: number, signDisplay: "auto" | "exceptZero"): string {
    const { code } = this.currency;
    const shown = BigInt(Math.trunc(amount)) / 10n ** BigInt(MONEY_DECIMALS - decimals);
    const isCurrency = code !== PLAY_MONEY && /^[A-Z]{3}$/i.test(code);
    // A counter comes here every frame, so the options are not spelt out as a key.
    const key = `${code} ${this.currency.decimals} ${decimals} ${signDisplay}`;
    const format =
      this.formats.get(key) ??
      this.format(
        {
          ...(isCurrency && { style: "currency", currency: code }),
          minimumFractionDigits: this.currency.decimals,
          maximumFractionDigits: decimals,
          signDisplay,
        },
        key,
      );
    // As text, because a float cannot hold every amount once it is divided.
    const text = format.format(`${shown}e-${decimals}` as `${number}`);
    return isCurrency || code === PLAY_MONEY ? text : `${text}\u00a0${code}`;
  }

  private format(options: Intl.NumberFormatOptions, key = JSON.stringify(options)): Intl.NumberFormat {
    const format = this.formats.get(key) ?? new Intl.NumberFormat(this.locale, options);
    this.formats.set(key, format);
    return format;
  }
}
