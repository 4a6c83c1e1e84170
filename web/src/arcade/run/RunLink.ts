import type { RunEnd, RunUpdate } from "../../generated/server";
import type { Client } from "../../systems/net/Client";
import { codeOf } from "../../systems/net/errors";
import type { SocketHooks } from "../../systems/net/GameSocket";
import type { Params } from "../../systems/net/transport";
import type { Update } from "../contract";
import { LiveRun } from "./LiveRun";
import { Replay } from "./Replay";
import { inParts } from "./transcripts";

/** A ticking run is heard several times a second. Phones change networks without closing their sockets. */
const SILENCE_MS = 4000;
const FASTEST_WATCH = 16;

export interface RunListener {
  /** A run or replay has begun, in place of any other. */
  began(run: LiveRun | Replay): void;
  updated(update: Update): void;
  ended(end: RunEnd): void;
  /** The run cannot go on here. `reason` is the key of a message, or an error. */
  lost(reason: unknown): void;
}

/** The page's side of the run protocol. It pauses, resumes and rejoins a run as dialogs and the network come and go. */
export class RunLink {
  run: LiveRun | Replay | undefined;
  private awaited: "play" | "watch" | undefined;
  private isCovered = false;
  private isSettling = false;
  /** Whether a ticking run's updates should list the legal actions. */
  wantsChoices = false;

  constructor(
    private readonly client: Client,
    private readonly socket: SocketHooks,
    private readonly listener: RunListener,
  ) {
    socket.onPush = ({ update }) => this.receive(update as RunUpdate);
    socket.onClose = () => this.cut();
  }

  play(params: Params<"play">): Promise<void> {
    return this.begin("play", () => this.client.enqueue("play", { ...params, ...this.wishes }));
  }

  async watch(params: Params<"watch">): Promise<void> {
    const cut = inParts(params.transcript);
    if (!cut) return this.lose("arcade.longFile");
    const { parts, ...sent } = cut;
    await this.begin("watch", () =>
      // All are queued at once, so that nothing that the player does next comes between them.
      Promise.all([
        ...parts.map((part) => this.client.enqueue("upload", part)),
        this.client.enqueue("watch", { ...params, ...sent, speed: FASTEST_WATCH, patches: true }),
      ]),
    );
  }

  /** Stops following the run. One that is open stays open. */
  leave(): void {
    const { run } = this;
    this.run = this.awaited = undefined;
    if (run instanceof Replay ? !run.end : run?.isJoined) this.client.enqueue("leave", {}).catch(() => {});
  }

  /** Says whether anything is in front of the run. */
  cover(isCovered: boolean): void {
    this.isCovered = isCovered;
    if (this.run) this.run.isCovered = isCovered;
    void this.settle();
  }

  /** Call it now and then. */
  checkPulse(nowMs = performance.now()): void {
    const { run } = this;
    if (run instanceof LiveRun && run.isJoined && run.ticksPerSecond > 0 && nowMs - run.heardAt > SILENCE_MS) {
      this.socket.drop?.();
    }
  }

  private get wishes(): Params<"play"> {
    return { patches: true, ...(this.wantsChoices && { choices: true }) };
  }

  private async begin(method: "play" | "watch", send: () => Promise<unknown>): Promise<void> {
    this.leave();
    this.awaited = method;
    await send();
  }

  private receive(wire: RunUpdate | undefined): void {
    if (!wire) return;
    const info = wire.run;
    if (info && this.awaited === (info.mode === "replay" ? "watch" : "play")) {
      if (!this.run?.goesOnAs(info)) {
        this.run = info.mode === "replay" ? new Replay(info) : new LiveRun(this.client, info);
        this.run.isCovered = this.isCovered;
        this.listener.began(this.run);
      }
    }
    const { run } = this;
    if (run instanceof Replay) run.receive(wire);
    else if (run && !run.isOver) {
      const update = run.receive(wire);
      if (!wire.end || update.over) this.listener.updated(update);
      if (wire.end && update.over) this.listener.ended(wire.end);
      else if (wire.end) this.lose(wire.end.reason === "replaced" ? "arcade.replaced" : "arcade.failed");
      if (info) void this.settle();
    }
  }

  private cut(): void {
    const { run } = this;
    if (run instanceof Replay && !run.end) this.lose("error.no_answer");
    if (!(run instanceof LiveRun)) return;
    run.isJoined = false;
    void this.settle();
  }

  /** Joins or leaves, one call at a time, until the server plays the run exactly when it should. */
  private async settle(): Promise<void> {
    if (this.isSettling) return;
    this.isSettling = true;
    try {
      for (let run = this.run; run instanceof LiveRun && !run.isOver && run.isJoined === run.isPaused; run = this.run) {
        if (run.isJoined) {
          await this.client.enqueue("leave", {});
          run.isJoined = false;
        } else await this.client.enqueue("play", { resume: run.info.id, ...this.wishes });
      }
    } catch (error) {
      if (this.run) this.lose(codeOf(error) === "no_open_run" ? "arcade.endedAway" : error);
    } finally {
      this.isSettling = false;
    }
  }

  private lose(reason: unknown): void {
    this.run = this.awaited = undefined;
    this.listener.lost(reason);
  }
}
