import { serverUrl } from "../core/serverUrl";
import type { GameList, RunEntry, Session } from "../generated/server";
import { I18n } from "../systems/i18n/I18n";
import { languageOf } from "../systems/i18n/locale";
import { forgetLanguageParameter, usePageLanguage } from "../systems/i18n/page";
import { Client } from "../systems/net/Client";
import { sendOverHttp } from "../systems/net/http";
import { openPlayMoney, storedIdentity } from "../systems/net/session";
import { loadSettings, saveSettings } from "../systems/state/settings";
import { button, type Child, h, setChildren } from "../ui/dom";
import { icon } from "../ui/icons";
import { gameCard } from "./gameCard";

const FIGURES_POLL_MS = 2000;
const FIGURES_POLLS = 10;

/** The page at `/`: every game of this server, and the play money that they share. */
export class Lobby {
  private readonly i18n = new I18n();
  private readonly client = new Client(sendOverHttp);
  private readonly wallet = h("p", { class: "wallet", hidden: true });
  private readonly games = h("div", { class: "shelves" });
  private list: GameList | "failed" | undefined;
  private session: Session | undefined;
  private bests: Partial<Record<string, RunEntry>> = {};

  constructor(private readonly root: HTMLElement) {}

  async start(): Promise<void> {
    const { language, highContrast, reducedMotion } = loadSettings();
    const mark = (name: string, chosen: boolean | null, query: string) =>
      document.documentElement.toggleAttribute(name, chosen ?? matchMedia(query).matches);
    mark("data-high-contrast", highContrast, "(prefers-contrast: more)");
    mark("data-reduced-motion", reducedMotion, "(prefers-reduced-motion: reduce)");
    await usePageLanguage(this.i18n, [new URLSearchParams(location.search).get("lang"), language]);
    this.render();
    // Coming back from a game may restore this page as it was, with the balance from before.
    addEventListener("pageshow", (event) => event.persisted && this.loadBalance());
    await this.loadGames();
  }

  private async loadGames(polls = 0): Promise<void> {
    const list = await this.client.call("games", {}).catch(() => undefined);
    const isNew = JSON.stringify(list) !== JSON.stringify(this.list);
    if (polls === 0 || (list && isNew)) {
      this.list = list ?? "failed";
      this.renderGames();
    }
    if (list?.games.some((game) => game.hasStake && !game.figures) && polls < FIGURES_POLLS) {
      setTimeout(() => this.loadGames(polls + 1), FIGURES_POLL_MS);
    }
    if (polls === 0) await this.loadBalance();
  }

  private async loadBalance(): Promise<void> {
    const { client, list } = this;
    const game = typeof list === "object" && list.playMoney ? list.games[0]?.id : undefined;
    if (game === undefined) return;
    const open = () =>
      openPlayMoney((token) => {
        client.token = token;
        return client.call("openSession", { game });
      });
    client.token = storedIdentity();
    // The games work without this figure, so a failure only leaves it out.
    this.session = await (client.token ? client.call("session", {}).catch(open) : open()).catch(() => undefined);
    this.renderWallet();
    if (this.session && typeof list === "object" && list.games.some(({ hasStake }) => !hasStake))
      await this.loadBests();
  }

  private async loadBests(): Promise<void> {
    const bests = (await this.client.call("bests", {}).catch(() => undefined))?.bests ?? this.bests;
    if (JSON.stringify(bests) === JSON.stringify(this.bests)) return;
    this.bests = bests;
    this.renderGames();
  }

  private render(): void {
    const { t } = this.i18n;
    setChildren(
      this.root,
      h("header", { class: "masthead" }, h("span", { class: "brand" }, "Oddsmith"), this.wallet, this.languageMenu()),
      h("div", { class: "hero" }, h("h1", {}, t("lobby.title")), h("p", {}, t("lobby.subtitle"))),
      this.games,
      h("footer", {}, h("a", { href: serverUrl("/notices.txt") }, t("common.notices"))),
    );
    this.renderWallet();
    this.renderGames();
  }

  private renderWallet(): void {
    const { i18n, session } = this;
    this.wallet.hidden = !session;
    if (!session) return;
    i18n.currency = { code: session.currency, decimals: session.decimals };
    const amount = h("bdi", { "data-testid": "balance", "data-amount": session.balance }, i18n.money(session.balance));
    setChildren(this.wallet, icon("wallet"), h("span", {}, i18n.t("hud.playBalance")), " ", amount);
  }

  private renderGames(): void {
    const { i18n, list } = this;
    const note = (text: string, action?: Child) =>
      h("div", { class: "note", role: "status" }, h("p", {}, text), action);
    if (list === undefined) setChildren(this.games, note(i18n.t("stage.loading")));
    else if (list === "failed") {
      const retry = button(i18n.t("common.retry"), () => this.loadGames(), { class: "button primary" });
      setChildren(this.games, note(i18n.t("error.no_answer"), retry));
    } else {
      setChildren(
        this.games,
        !list.playMoney && note(i18n.t("error.play_money_disabled")),
        [true, false].map((hasStake) => this.shelf(list, hasStake)),
      );
    }
  }

  private shelf({ games, playMoney }: GameList, hasStake: boolean): Child {
    const { i18n, bests } = this;
    const own = games.filter((game) => game.hasStake === hasStake);
    const cards = own.map((game) => gameCard(game, bests[game.id], playMoney, i18n));
    return (
      own.length > 0 && [
        h("h2", { class: own.length === games.length && "unseen" }, i18n.t(hasStake ? "lobby.slots" : "lobby.arcade")),
        h("div", { class: "games" }, cards),
      ]
    );
  }

  private languageMenu(): HTMLElement {
    const { i18n } = this;
    const onchange = async () => {
      saveSettings({ ...loadSettings(), language: menu.value });
      forgetLanguageParameter();
      await usePageLanguage(i18n, [menu.value]);
      this.render();
      this.root.querySelector("select")?.focus();
    };
    const options = Object.entries(i18n.languages).map(([value, name]) =>
      h("option", { value, lang: value, selected: value === languageOf(i18n.locale) }, name),
    );
    const menu = h("select", { "aria-label": i18n.t("settings.language"), onchange }, options);
    return menu;
  }
}
