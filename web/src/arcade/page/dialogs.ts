import { Audio } from "../../systems/audio";
import { explain } from "../../ui/dialogs/connection";
import { button, type Child, h, setChildren } from "../../ui/dom";
import type { IconName } from "../../ui/icons";
import type { Modal, ModalView } from "../../ui/Modals";
import { sharedSettings } from "../../ui/menu/sharedSettings";
import { tabs } from "../../ui/tabs";
import type { ArcadePage } from "../ArcadePage";
import { LiveRun } from "../run/LiveRun";
import type { Commands } from "./commands";
import { historyPage, leaderboardPage, profilePage } from "./records";

type Dialog = (page: ArcadePage, commands: Commands, modal: Modal) => ModalView;

const MENU: Record<string, [IconName, (page: ArcadePage, commands: Commands, modal: Modal) => Child]> = {
  help: ["rules", helpPage],
  leaderboard: ["paytable", leaderboardPage],
  history: ["clock", historyPage],
  profile: ["person", profilePage],
  settings: ["settings", settingsPage],
};

function helpPage(page: ArcadePage): Child {
  return h("div", { class: "arcade-help" }, page.plugin.help?.(page), h("p", { class: "fine" }, page.t("arcade.keys")));
}

function settingsPage(page: ArcadePage, _commands: Commands, { scope, close }: Modal): Child {
  const setLanguage = async (tag: string) => {
    await page.setLanguage(tag);
    close();
    page.modals.open("settings");
  };
  const services = { store: page.preferences, i18n: page.i18n, audio: Audio, setLanguage };
  return h("div", { class: "settings" }, sharedSettings(services, scope));
}

const menuAt =
  (first: string): Dialog =>
  (page, commands, { scope, close }) => {
    const pages = Object.entries(MENU).map(([id, [icon, draw]]) => ({
      ...{ id, icon, label: page.t(`arcade.${id}`) },
      draw: (pageScope: Modal["scope"]) => draw(page, commands, { scope: pageScope, close }),
    }));
    return { title: page.game.title, variant: "menu arcade-menu", body: tabs(scope, page.i18n, pages, first).parts };
  };

const pause: Dialog = ({ t, modals }, commands, { close }) => {
  const info = commands.run instanceof LiveRun ? commands.run.info : undefined;
  const choice = (label: string, run: () => unknown, id: string) => {
    const choose = () => {
      run();
      close();
    };
    return button(t(label), choose, { class: id === "resume" ? "button primary" : "button", "data-testid": id });
  };
  // A short run is lost at little cost, and its clock does not wait for a second question.
  const ending = (id: string, run: () => unknown) =>
    choice(`arcade.${id}`, info?.againstClock ? run : () => modals.open(id), id);
  return {
    title: t(info?.againstClock ? "arcade.noPause" : "arcade.paused"),
    body: h(
      "div",
      { class: "arcade-column" },
      choice("arcade.resume", () => {}, "resume"),
      !info?.againstClock && choice("arcade.help", () => modals.open("help"), "help"),
      !info?.againstClock && choice("arcade.saveAndLeave", () => commands.showTitle(), "title"),
      !info?.endless && [ending("restart", () => commands.again(true)), ending("giveUp", () => commands.giveUp())],
    ),
  };
};

/** Asks before something that cannot be undone. */
const confirming =
  (id: string, run: (page: ArcadePage, commands: Commands) => unknown): Dialog =>
  (page, commands, { close }) => {
    const { t, i18n } = page;
    const problem = h("div", { class: "problem", role: "alert" });
    const confirm = async () => {
      try {
        await run(page, commands);
        close();
      } catch (error) {
        setChildren(problem, explain(i18n, error));
      }
    };
    return {
      title: t(`arcade.${id}`),
      icon: "warning",
      body: [h("p", {}, t(`arcade.${id}.body`)), problem],
      actions: [
        button(t("arcade.cancel"), close),
        button(t(`arcade.${id}`), confirm, { class: "button primary", "data-testid": "confirm" }),
      ],
    };
  };

const seed: Dialog = ({ t }, commands, { close }) => {
  const restart = commands.profile.openRun !== null;
  const input = h("input", {
    ...{ type: "text", dir: "ltr", required: true, pattern: "\\s*[0-9a-fA-F]{1,64}\\s*", title: t("arcade.seedRule") },
    ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false", placeholder: "c0ffee" },
  });
  const play = (event: Event) => {
    event.preventDefault();
    commands.start({ seed: input.value.trim(), restart });
    close();
  };
  return {
    title: t("arcade.seed"),
    variant: "form",
    body: [
      h("p", {}, t("arcade.seedIntro"), " ", t("arcade.practiceNote")),
      restart && h("p", { class: "problem" }, t("arcade.seedGivesUp")),
      h(
        "form",
        { class: "seed-form", onsubmit: play },
        h("label", {}, t("arcade.seedRule"), input),
        h("button", { class: "button primary" }, t("lobby.play")),
      ),
    ],
  };
};

export function registerDialogs(page: ArcadePage, commands: Commands): void {
  const dialogs: Record<string, Dialog> = {
    ...Object.fromEntries(Object.keys(MENU).map((id) => [id, menuAt(id)])),
    pause,
    seed,
    restart: confirming("restart", () => commands.again(true)),
    giveUp: confirming("giveUp", () => commands.giveUp()),
    erase: confirming("erase", async () => {
      await commands.showTitle();
      await page.client.enqueue("resetProfile", {});
      await commands.showTitle();
    }),
  };
  for (const [id, dialog] of Object.entries(dialogs))
    page.modals.register(id, (modal) => dialog(page, commands, modal));
}
