import "./styles/looks.css";
import "./styles/stage.css";
import "./styles/field.css";
import "./styles/foot.css";
import "./styles/panel.css";
import "./styles/skills.css";
import "./styles/fx.css";
import type { Size } from "../../core/Layout";
import type { ChestsEvent } from "../../generated/chests";
import { h } from "../../ui/dom";
import { ArcadeView } from "../ArcadeView";
import { Backdrop } from "../Backdrop";
import type { Update, ViewContext } from "../contract";
import { art, chestArt } from "./art";
import { Field } from "./Field";
import { Fx } from "./Fx";
import { Hand } from "./Hand";
import { Hud } from "./Hud";
import { MainButton } from "./MainButton";
import { Panel } from "./Panel";
import type { Kit, Types } from "./types";
import { UPGRADES } from "./UpgradeList";
import { paintVault } from "./vault";
import { Words } from "./Words";

/** The least room that each layout needs, in design units. */
const LAYOUTS = {
  tall: { width: 390, height: 700 },
  wide: { width: 1040, height: 620 },
  low: { width: 720, height: 330 },
};
const EMBERS_PER_SECOND = 24;

/** The whole game on one screen: the vault on the canvas, and everything that can be read or touched in the DOM. */
export class ChestsScene extends ArcadeView<Types> {
  private readonly kit: Kit;
  private readonly hud: Hud;
  private readonly button: MainButton;
  private readonly field: Field;
  private readonly panel: Panel;
  private readonly hand: Hand;
  private readonly root: HTMLElement;
  private readonly vault = this.board.addChild(new Backdrop());
  /** The world's time at the run's tick 0. */
  private epoch = 0;
  private isFrenzy: boolean | undefined;

  constructor(context: ViewContext<Types>) {
    super(context);
    const fx = new Fx(
      this.particles,
      (drawing) => this.bake(drawing),
      () => context.reducedMotion,
    );
    const now = () => this.epoch + context.run.tick;
    this.kit = { context, fx, now, words: new Words(context), tap: () => this.hand.countTap() };
    this.hud = new Hud(this.kit);
    this.button = new MainButton(this.kit);
    this.field = new Field(this.kit, this.hud, this.button.element);
    this.panel = new Panel(this.kit);
    const foot = h(
      "div",
      { class: "chests-foot" },
      this.hud.hint,
      this.hud.effectors,
      this.button.element,
      this.hud.offer,
    );
    const stage = h("div", { class: "chests-stage" }, this.hud.top, this.field.element, foot);
    this.root = h("div", { class: "chests" }, stage, this.panel.element, fx.layer);
    this.overlay.append(this.root);
    this.hand = new Hand(this.kit, stage, { button: this.button, field: this.field, hud: this.hud });
    this.onKey((event) => this.key(event));
    this.everyFrame((seconds) => this.frame(seconds));
  }

  protected measure(area: Size): Size {
    const layout = area.width < area.height ? "tall" : area.height < 480 ? "low" : "wide";
    this.root.dataset.layout = layout;
    const least = LAYOUTS[layout];
    const scale = Math.min(area.width / least.width, area.height / least.height);
    return {
      width: Math.min(area.width / scale, least.width * 1.35),
      height: Math.min(area.height / scale, least.height * 1.3),
    };
  }

  protected arrange(): void {
    this.kit.fx.arrange();
    this.field.arrange();
    const { offsetWidth: width, offsetHeight: height } = this.field.element;
    const { x, y } = this.kit.fx.centreOf(this.field.element);
    const density = this.board.scale.x * this.context.app.renderer.resolution;
    const floor = { x: x - width / 2, y: y - height / 2, width, height };
    this.kit.fx.ceiling = floor.y;
    this.vault.hang(this.context.highContrast ? undefined : paintVault(this.bleed, floor, density), this.bleed);
  }

  show({ tick, view, events, fresh }: Update<Types>): void {
    if (!fresh && events.length === 0) return;
    this.epoch = view.world.now - tick;
    this.button.sync(view, fresh);
    this.field.tell(events);
    for (const event of events) this.tell(event);
    this.field.sync(view, fresh);
    this.hud.sync(view);
    this.panel.sync(view);
    const isFrenzy = view.world.frenzyUntil !== null;
    if (isFrenzy !== this.isFrenzy) this.context.music(isFrenzy ? "music_frenzy" : "music");
    this.isFrenzy = isFrenzy;
    this.root.toggleAttribute("data-frenzy", isFrenzy);
    this.frame(0);
  }

  private frame(seconds: number): void {
    const now = this.kit.now();
    for (const part of [this.button, this.field, this.hud, this.hand]) part.frame(now);
    if (!this.isFrenzy) return;
    const { x, y, width, height } = this.bleed;
    this.kit.fx.spray("embers", { x: x + width / 2, y: y + height / 2 }, seconds * EMBERS_PER_SECOND, {
      area: [width, height],
    });
  }

  /** Keys go by their place, so that they work in every alphabet. */
  private key({ code, repeat }: KeyboardEvent): boolean {
    const upgrade = UPGRADES[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1];
    if (upgrade) this.panel.upgrades.buy(upgrade);
    else if (code === "Space") this.button.press();
    else if (code === "KeyF") this.hand.atPace(repeat, () => this.field.hit());
    else if (code === "KeyD") this.field.collect();
    else if (code === "KeyE") this.hud.claim();
    else return false;
    return true;
  }

  /** Shows what concerns more than one chest or drop. */
  private tell(event: ChestsEvent): void {
    const { fx, words, context } = this.kit;
    const celebrate = (cue: string, text: string, picture: Element) => {
      const at = fx.centreOf(this.field.element);
      fx.banner(cue, at, picture, text);
      fx.spray(cue === "reborn" ? "stars" : "sparks", at, 36, { speed: 760, life: 1.2 });
      context.play(cue, { duck: true });
      context.announce(text);
    };
    const reward = (control: Element, name: string, level: number) => {
      fx.pop(control, 1.07);
      context.play("bought", { index: level % 5 });
      context.announce(words.t("levelReached", { name, level }));
    };
    switch (event.type) {
      case "pressed":
        this.button.pressed();
        break;
      case "offered":
        context.play("offer");
        context.announce(words.t("offered", { effector: words.effector(event.effector) }));
        break;
      case "effectorStarted":
        celebrate("boost", words.effector(event.effector), art(event.effector));
        break;
      case "frenzyStarted":
        fx.shake(this.field.element, 12);
        context.vibrate(60);
        celebrate("frenzy", words.t("frenzy"), art("fury"));
        break;
      case "tierReached":
        celebrate("tier", words.t("tierReached", { tier: words.tier(event.tier) }), chestArt(event.tier));
        break;
      case "bought":
        reward(this.panel.upgrades.cardOf(event.upgrade), words.t(`upgrade.${event.upgrade}`), event.level);
        break;
      case "learned":
        reward(this.panel.skills.nodeOf(event.skill), words.t(`skill.${event.skill}`), event.level);
        break;
      case "reborn":
        fx.flare("dawn", fx.centreOf(this.field.element), 1100);
        this.panel.open("skills");
        celebrate("reborn", words.t("reborn", { stars: words.amount(event.stars) }), art("stars"));
        break;
    }
  }
}
