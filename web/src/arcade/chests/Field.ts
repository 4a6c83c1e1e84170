import type { Point } from "../../core/animation/bezier";
import type { Chest, ChestsEvent, ChestsView, Pickup, Place } from "../../generated/chests";
import { h, setText } from "../../ui/dom";
import { shareOf } from "./amounts";
import { art, chestArt, effectsOf, rankOf } from "./art";
import type { Hud } from "./Hud";
import { setAttribute, setShare, target } from "./parts";
import type { Kit } from "./types";

const LARGEST_CHEST = 124;
const FADING_SECONDS = 3;
/** A chain reaction may clear the field at once. This many of its blasts and chests get the whole show. */
const MOST_BLASTS = 2;
const MOST_IN_FULL = 4;

interface Shown<T> {
  element: HTMLButtonElement;
  thing: T;
}

/** The chests and the drops, each a real button. */
export class Field {
  readonly element = h("div", { class: "chests-field", role: "group" });
  private readonly chests = new Map<number, Shown<Chest>>();
  private readonly drops = new Map<number, Shown<Pickup>>();
  private grid = { columns: 5, width: 1, height: 1, size: 1, origin: { x: 0, y: 0 } };

  constructor(
    private readonly kit: Kit,
    private readonly hud: Hud,
    private readonly button: HTMLElement,
  ) {
    this.element.setAttribute("aria-label", kit.words.t("field"));
  }

  /** Deals the spots out in the grid that makes the chests largest. */
  arrange(): void {
    const { offsetWidth, offsetHeight } = this.element;
    const centre = this.kit.fx.centreOf(this.element);
    const origin = { x: centre.x - offsetWidth / 2, y: centre.y - offsetHeight / 2 };
    const grids = [4, 5, 7, 10].map((columns) => {
      const [width, height] = [offsetWidth / columns, offsetHeight / Math.ceil(this.kit.context.sheet.spots / columns)];
      return { columns, width, height, origin, size: Math.min(width * 0.94, height * 0.94, LARGEST_CHEST) };
    });
    this.grid = grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
    this.element.style.setProperty("--size", `${this.grid.size}px`);
    for (const { element, thing } of [...this.chests.values(), ...this.drops.values()]) this.put(element, thing.place);
  }

  /** Hits a chest, by default the one that came first. The touch shows at once, and its damage once the server has rolled it. */
  hit(id = this.chests.keys().next().value): void {
    const chest = id === undefined ? undefined : this.chests.get(id);
    if (!chest || !this.kit.tap()) return;
    this.strike(chest);
    void this.kit.context.run.act({ type: "hit", chest: chest.thing.id });
  }

  /** Picks up a drop, by default the oldest. */
  collect(id?: number): void {
    const waiting = [...this.drops.values()].filter(({ element }) => !element.hidden);
    const drop = waiting.find(({ thing }) => id === undefined || thing.id === id);
    if (!drop || !this.kit.context.run.isActive) return;
    this.takeAway(drop.thing.loot, this.pointOf(drop.thing.place));
    this.passFocus(drop.element);
    drop.element.hidden = true;
    void this.kit.context.run.act({ type: "collect", drop: drop.thing.id }).then((accepted) => {
      if (!accepted) drop.element.hidden = false;
    });
  }

  /** Shows an update's events, while the chests and drops from before it are still there. */
  tell(events: readonly ChestsEvent[]): void {
    const { fx, words, context } = this.kit;
    const chain = { chests: 0, blasts: 0, coins: 0n, at: undefined as Point | undefined };
    for (const event of events) {
      const id = "chest" in event ? event.chest : "drop" in event ? event.drop : -1;
      const [chest, drop] = [this.chests.get(id), this.drops.get(id)];
      const place = (chest ?? drop)?.thing.place;
      if (!place) continue;
      const at = this.pointOf(place);
      if (event.type === "hit" && chest) this.land(chest, event);
      else if (event.type === "shockwave" && this.chests.size > 1) fx.flare("wave", at, 300);
      else if (event.type === "blast" && chain.blasts++ < MOST_BLASTS) this.blast(at);
      else if (event.type === "broke" && chest) {
        this.burst(chest, chain.chests++ < MOST_IN_FULL);
        chain.coins += BigInt(event.coins);
        chain.at ??= { x: at.x, y: at.y + this.grid.size * 0.3 };
      } else if (event.type === "collected") {
        if (event.byMagnet ? chain.chests <= MOST_IN_FULL : !drop?.element.hidden) this.takeAway(event.loot, at);
        if (event.loot === "gem") fx.float("gem", at, art("gems"), context.i18n.number(1));
        else if (event.byMagnet) chain.coins += BigInt(event.coins);
        else fx.float("coins", at, art("coins"), words.amount(event.coins));
      }
    }
    if (!chain.at) return;
    // A chain reaction pays in one number, since a number for each chest could not be read.
    const coins = words.amount(String(chain.coins));
    if (chain.chests < 3) fx.float("coins", chain.at, art("coins"), coins);
    else
      fx.float("chain", fx.centreOf(this.element), h("small", {}, words.t("chain", { chests: chain.chests })), coins);
  }

  sync({ world }: ChestsView, isFresh: boolean): void {
    this.keep(this.chests, world.chests, (chest) => this.addChest(chest, isFresh));
    this.keep(this.drops, world.drops, (drop) => this.addDrop(drop, isFresh));
    const spots = new Set(world.chests.map(({ place }) => place.spot));
    for (const { element, thing } of this.drops.values())
      setAttribute(element, "data-aside", spots.has(thing.place.spot));
    for (const { element, thing } of this.chests.values()) {
      if (element.dataset.health === thing.health) continue;
      const share = shareOf(thing.health, thing.fullHealth);
      setShare(element, share);
      element.dataset.health = thing.health;
      element.dataset.wear = share < 0.35 ? "battered" : share < 0.7 ? "cracked" : "";
      element.setAttribute("aria-label", this.kit.words.chest(thing));
      const number = element.querySelector(".health bdi");
      if (number) setText(number, this.kit.words.amount(thing.health));
    }
  }

  frame(now: number): void {
    const soon = now + FADING_SECONDS * this.kit.context.run.ticksPerSecond;
    for (const { element, thing } of this.drops.values()) setAttribute(element, "data-fading", thing.until < soon);
  }

  /** Makes what is shown match what there is. */
  private keep<T extends Chest | Pickup>(
    shown: Map<number, Shown<T>>,
    things: T[],
    add: (thing: T) => HTMLButtonElement,
  ) {
    for (const [id, { element }] of shown) {
      if (things.some((thing) => thing.id === id)) continue;
      shown.delete(id);
      this.passFocus(element);
      element.remove();
    }
    for (const thing of things) shown.set(thing.id, { thing, element: shown.get(thing.id)?.element ?? add(thing) });
  }

  private addChest(chest: Chest, isFresh: boolean): HTMLButtonElement {
    const { fx, context } = this.kit;
    const rank = rankOf(chest.tier);
    const element = target(
      { class: "chests-chest", "data-chest": chest.id },
      () => this.hit(chest.id),
      chestArt(chest.tier, effectsOf(chest)),
      rank > 1 && h("span", { class: "rank" }, context.i18n.number(rank)),
      h("span", { class: "health" }, h("i"), h("bdi")),
    );
    this.element.append(this.put(element, chest.place));
    if (isFresh) return element;
    const [from, to] = [fx.centreOf(this.button), this.pointOf(chest.place)];
    const [x, y] = [from.x - to.x, from.y - to.y];
    const flight = [
      { translate: `${x}px ${y}px`, scale: 0.3, easing: "ease-out" },
      { translate: `${x * 0.2}px -46px`, scale: 1, offset: 0.45, easing: "ease-in" },
      { translate: "0 0", scale: "0.92 1.1", offset: 0.68 },
      { translate: "0 6px", scale: "1.18 0.8", offset: 0.8 },
      { translate: "0 0", scale: 1 },
    ];
    // Only the picture flies, so that a tap on the spot counts from the first moment.
    for (const part of element.children) fx.move(part, flight, 380, "linear");
    context.play("land", { delay: 0.26 });
    return element;
  }

  private addDrop(drop: Pickup, isFresh: boolean): HTMLButtonElement {
    const label = this.kit.words.t("pickUp", { loot: this.kit.words.t(`loot.${drop.loot}`) });
    const attributes = { class: "chests-drop", "data-drop": drop.id, "data-loot": drop.loot, "aria-label": label };
    const element = target(attributes, () => this.collect(drop.id), h("span", {}, art(drop.loot)));
    this.element.append(this.put(element, drop.place));
    const leap = [
      { scale: 0.2, translate: "0 -10px" },
      { scale: 1.3, translate: "0 -52px" },
      { scale: 1, translate: "0 0" },
    ];
    if (!isFresh) this.kit.fx.move(element, leap, 420, "ease-in-out");
    return element;
  }

  private strike({ element, thing }: Shown<Chest>): void {
    const { fx, context } = this.kit;
    const at = this.pointOf(thing.place);
    const rotate = `${(Math.random() - 0.5) * 18}deg`;
    fx.move(
      element,
      [
        { scale: "1.16 0.8", rotate },
        { scale: "0.95 1.07", offset: 0.5 },
        { scale: 1, rotate: "0deg" },
      ],
      200,
    );
    fx.flare("strike", { x: at.x + (Math.random() - 0.5) * 30, y: at.y - 8 }, 190);
    fx.spray("splinters", at, 3);
    // The knock rises as the chest weakens.
    const index = (1 - shareOf(thing.health, thing.fullHealth)) * 5 + Math.random();
    context.play(thing.effects.armored ? "clang" : "knock", { index });
    context.vibrate(6);
  }

  private land(chest: Shown<Chest>, { blow, damage }: Extract<ChestsEvent, { type: "hit" }>): void {
    const { fx, words, context } = this.kit;
    const at = this.pointOf(chest.thing.place);
    if (context.run.isReplay) this.strike(chest);
    const label = blow !== "plain" && h("small", {}, words.t(`blow.${blow}`));
    fx.float(blow, { x: at.x, y: at.y - this.grid.size * 0.3 }, label, words.amount(damage));
    if (blow === "plain") return;
    fx.spray("sparks", at, 8);
    context.play(blow);
    if (blow === "oneShot") fx.flare("wave", at, 380);
  }

  private blast(at: Point): void {
    const { fx, context } = this.kit;
    fx.flare("blast", at, 480);
    fx.spray("embers", at, 18, { spread: 7, speed: 700, life: 0.6 });
    fx.shake(this.element, 9);
    context.play("blast");
    context.vibrate(30);
  }

  private burst({ element, thing }: Shown<Chest>, inFull: boolean): void {
    const { fx, context } = this.kit;
    const at = this.pointOf(thing.place);
    fx.spray("splinters", at, 7);
    fx.spray("coins", at, thing.effects.gilded ? 18 : 6);
    context.play("open", { index: Math.floor(Math.random() * 3) });
    if (context.reducedMotion || !inFull) return;
    const husk = this.put(h("div", { class: "chests-husk" }, chestArt(thing.tier, effectsOf(thing))), thing.place);
    husk.addEventListener("animationend", ({ target }) => target === husk && husk.remove());
    element.before(husk);
  }

  private takeAway(loot: Pickup["loot"], at: Point): void {
    this.kit.fx.fly(loot, at, this.hud.counterOf(loot === "gem" ? "gems" : "coins"));
    this.kit.context.play(loot === "gem" || loot === "crown" ? "gem" : "coin", {
      index: Math.floor(Math.random() * 3),
    });
  }

  /** Keeps the keyboard in the game when the thing that it is on goes. */
  private passFocus(leaving: HTMLElement): void {
    if (document.activeElement !== leaving) return;
    const others = [...this.drops.values(), ...this.chests.values()].map(({ element }) => element);
    (others.find((element) => element !== leaving && !element.hidden) ?? this.button).focus();
  }

  private localPoint({ spot, x, y }: Place): Point {
    const { columns, width, height, size } = this.grid;
    const along = (cell: number, span: number, share: number) => cell * span + size / 2 + ((span - size) * share) / 100;
    return { x: along(spot % columns, width, x), y: along(Math.floor(spot / columns), height, y) };
  }

  private pointOf(place: Place): Point {
    const { x, y } = this.localPoint(place);
    return { x: x + this.grid.origin.x, y: y + this.grid.origin.y };
  }

  private put<E extends HTMLElement>(element: E, place: Place): E {
    const { x, y } = this.localPoint(place);
    Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    return element;
  }
}
