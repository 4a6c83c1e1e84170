import { type Child, h } from "../ui/dom";
import type { Analysis, Interval, Share } from "./analysis";
import { decimal, odds, percent, plain, words } from "./format";
import { table } from "./widgets";

const NONE = "–";
/** The rarest band that still gets a bar, as a power of ten. */
const DECADES = 7;

export const margin = (interval: Interval | undefined, show: (half: number) => string): Child =>
  interval && h("small", {}, ` ± ${show((interval[1] - interval[0]) / 2)}`);

/** Two bars on one scale, with `now` over a thinner `before`. Both are from 0 to 1. */
export function bars(now: number, before: number | undefined): HTMLElement {
  const bar = (style: string, length: number) => {
    const element = h("i", { class: style });
    element.style.width = `${Math.max(0, Math.min(1, length)) * 100}%`;
    return element;
  };
  return h("span", { class: "bars" }, bar("now", now), before !== undefined && bar("before", before));
}

export function headline(now: Analysis, before: Analysis | undefined): HTMLElement {
  const digits = now.rtpInterval ? 2 : 4;
  const points = before && (now.rtp - before.rtp) * 100;
  const change = points !== undefined && `${points < 0 ? "−" : "+"}${decimal(Math.abs(points), digits)} points`;
  return h(
    "div",
    { class: "headline" },
    h(
      "span",
      {},
      "RTP ",
      h("b", { class: `method ${now.rtpInterval ? "simulated" : "exact"}` }, now.rtpInterval ? "simulated" : "exact"),
    ),
    h(
      "strong",
      { "data-testid": "rtp" },
      percent(now.rtp, digits),
      margin(now.rtpInterval, (half) => decimal(half * 100, 2)),
    ),
    h("span", { "data-testid": "rtp-before" }, before ? `${change} from ${percent(before.rtp, digits)}` : "No change"),
  );
}

function featureRates(analysis: Analysis | undefined): Map<string, number> {
  const exact = analysis?.triggers?.map(({ feature, probability }) => [feature, probability] as const);
  return new Map(exact ?? analysis?.features?.map(({ feature, starts }) => [feature, starts]));
}

export function mainFigures(now: Analysis, before: Analysis | undefined): HTMLElement {
  const row = (label: string, show: (analysis: Analysis) => Child): Child[][] =>
    show(now) ? [[label, show(now), ...(before ? [show(before) || NONE] : [])]] : [];
  const known = (value: number | undefined, show: (value: number) => Child) => value !== undefined && show(value);
  return table(
    "Main figures",
    ["Figure", "Now", ...(before ? ["Before"] : [])],
    [
      ...row("Volatility (SD)", (it) => [
        known(it.stdDev, (sd) => decimal(sd, 3)) || "…",
        margin(it.stdDevInterval, plain),
      ]),
      ...row("Hit rate", (it) => [
        known(it.hitRate, (rate) => percent(rate)) || "…",
        margin(it.hitRateInterval, (half) => decimal(half * 100, 2)),
      ]),
      ...[...featureRates(now).keys()].flatMap((name) =>
        row(words(name), (it) => known(featureRates(it).get(name), odds)),
      ),
      ...row("The cap", (it) => known(it.maxWinProbability, odds)),
    ],
  );
}

export function split(name: string, now: Share[] | undefined, before: Share[] | undefined): Child {
  if (!now) return null;
  const largest = Math.max(...[...now, ...(before ?? [])].map(({ rtp }) => rtp));
  const rows = now.map(({ name, rtp }) => {
    const old = before && (before.find((share) => share.name === name)?.rtp ?? 0);
    const label = name === name.toUpperCase() ? name : words(name);
    return [
      label,
      bars(rtp / largest, old && old / largest),
      percent(rtp),
      ...(old === undefined ? [] : [percent(old)]),
    ];
  });
  return table(`RTP by ${name.toLowerCase()}`, [name, "Share", "RTP", ...(before ? ["Before"] : [])], rows);
}

export function distribution(now: Analysis, before: Analysis | undefined): Child {
  const [bands, oldBands] = [now.distribution?.bands, before?.distribution?.bands];
  if (!bands) return null;
  const length = (chance: number) => (chance > 0 ? Math.max(0.01, 1 + Math.log10(chance) / DECADES) : 0);
  const shown = (chance: number) =>
    chance >= 0.01 ? percent(chance) : chance > 10 ** -DECADES ? odds(chance) : chance > 0 ? "rarer" : NONE;
  const rows = bands.flatMap(({ label, probability }) => {
    const old = oldBands && (oldBands.find((band) => band.label === label)?.probability ?? 0);
    if (Math.max(probability, old ?? 0) < 10 ** -DECADES) return [];
    return [
      [
        label,
        bars(length(probability), old && length(old)),
        shown(probability),
        ...(old === undefined ? [] : [shown(old)]),
      ],
    ];
  });
  return table("Win distribution", ["Win", "Log scale", "Chance", ...(oldBands ? ["Before"] : [])], rows);
}
