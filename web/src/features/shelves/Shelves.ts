import { type FeatureOf, gaugesOf } from "../../sheet/features";
import { creditsToMoney } from "../../sheet/money";
import { prizeText } from "../../sheet/prize";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { wordsOf } from "../bonus/prizeLooks";
import type { Feature, RoundCtx, RoundEvent } from "../Feature";
import { Gauge } from "./Gauge";
import { type GaugeState, valueBefore } from "./GaugeState";
import { Jackpots } from "./Jackpots";

type Rules = FeatureOf<"meter" | "trail" | "symbolUpgrade">;

/** What stands beside the reels in and between rounds: jackpots, meters, trails and the ladder of upgrades. */
export class Shelves extends StageView implements Feature {
  readonly id = "shelves";
  private readonly jackpots?: Jackpots;
  private readonly gauges: { rules: Rules; gauge: Gauge }[];
  private stake = 0;

  constructor(stage: Stage) {
    super(stage);
    if (stage.sheet.jackpots?.length) this.jackpots = new Jackpots(stage).attach(stage.board);
    this.gauges = gaugesOf(stage.sheet).map((rules, shelf) => {
      const gauge = new Gauge(stage, rules.type, shelf, rules.symbol, { value: 0, ...this.scaleOf(rules) });
      return { rules, gauge: gauge.attach(stage.board) };
    });
    this.listen("STAGE/REDRAW", () => this.price(this.stake));
    this.listen("STAGE/STAKE", ({ payload: { stake, meters } }) => {
      this.price(stake);
      for (const { rules, gauge } of this.gauges) gauge.set({ value: meters[rules.type] ?? 0 });
    });
  }

  canEnter({ index }: RoundCtx): boolean {
    return index === 0 && (this.jackpots !== undefined || this.gauges.length > 0);
  }

  /** A replay or a resumed round began at another stake, or with other values, than are on show. */
  async enter({ round }: RoundCtx): Promise<void> {
    if (round.stake !== this.stake) this.price(round.stake);
    for (const { rules, gauge } of this.gauges) {
      const first = round.events.find((event) => event.type === "meterChanged" && event.feature === rules.type);
      if (first?.type !== "meterChanged" || rules.type === "symbolUpgrade") continue;
      gauge.set({ value: valueBefore(first.value, first.gained, rules.size) });
    }
  }

  onRoundEvent(event: RoundEvent, ctx: RoundCtx): void {
    if (event.type !== "meterChanged") return;
    const { rules, gauge } = this.gauges.find((each) => each.rules.type === event.feature) ?? {};
    if (!rules || !gauge) return;
    const { t } = this.stage.player;
    const { size } = this.scaleOf(rules);
    const { cells, gained } = event;
    const goesRound = rules.type !== "symbolUpgrade";
    const from = goesRound ? valueBefore(event.value, gained, size) : event.value - gained;
    const value = Math.min(event.value, size);
    if (from >= size) return;
    this.stage.say(t("stage.gauge", { name: t(`feature.${rules.type}.title`), value, size }));
    ctx.waitUntil(gauge.collect(cells, from, gained, value));
  }

  isOver(): boolean {
    return false;
  }

  async exit(): Promise<void> {}

  private price(stake: number): void {
    this.stake = stake;
    this.jackpots?.price(this.words.prize);
    for (const { rules, gauge } of this.gauges) gauge.set(this.scaleOf(rules));
  }

  private get words() {
    return wordsOf(this.stage, { money: (credits) => creditsToMoney(credits, this.stake, this.stage.sheet.cost) });
  }

  private scaleOf(rules: Rules): Omit<GaugeState, "value"> {
    if (rules.type !== "symbolUpgrade") {
      return {
        size: rules.size,
        marks: rules.steps.map(({ at, prize }) => ({ at, text: prizeText(prize, this.words) })),
      };
    }
    const marks = rules.ladder.slice(1).map((symbol, level) => ({ at: (level + 1) * rules.every, symbol }));
    return { size: marks.length * rules.every, marks };
  }
}
