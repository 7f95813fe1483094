/** A seat whose log is kept on the device. An entry waits, as it would for the server, until it is stored. */
/** @import { Listener } from "../../play/session.js" */
/** @import { State } from "../../predict.js" */
/** @import { Attempt, Rules, View } from "../../types.js" */
/** @import { Referee } from "../referee.js" */
/** @import { Saved } from "../types.js" */
import { gettext } from "../../../site/text.js";
import { LONGEST_THOUGHT } from "../../practice/pause.js";
import { predict } from "../../predict.js";
import { adviser } from "./hints.js";
import { changeGame, games, lastPlay, onChange } from "../saved.js";

export class DeviceSeat {
  /** @type {string[]} */ waiting = [];
  /** When each of those was made. @type {number[]} */ #times = [];
  /** @type {State} */ #predicted;
  /** The clock showed `elapsed` at the moment `since`. It does not run while no page has the game open. */
  #clock;
  /** @type {Promise<unknown>} */ #work = Promise.resolve();
  #hasWarned = false;
  #referee;
  #advise;

  /**
   * @param {Rules} rules @param {Saved} saved @param {Referee} referee After the saved moves.
   * @param {Record<string, string>} reasons A hint's, in words. @param {Listener} listener
   */
  constructor(rules, saved, referee, reasons, listener) {
    this.rules = rules;
    this.saved = saved;
    this.reasons = reasons;
    this.listener = listener;
    this.#referee = referee;
    this.#predicted = referee.known;
    this.#advise = adviser(rules);
    this.#clock = { elapsed: saved.elapsed, since: Date.now(), isPaused: saved.isPaused };
    onChange((key) => key === saved.key && this.#inTurn(async () => this.#catchUp(await games.get(key))));
  }

  /** @returns {Attempt} */
  get attempt() {
    const { key, game, options, times } = this.saved;
    const { elapsed, since, isPaused } = this.#clock;
    return {
      ...this.#referee.known.view,
      ...{ id: key, game, options, ranked: false, head_start: 0 },
      started_at: new Date(since - elapsed).toISOString(),
      closes_at: null,
      paused_at: isPaused ? new Date(since).toISOString() : null,
      paused_milliseconds: 0,
      milliseconds: times[lastPlay(this.saved)] ?? 0,
    };
  }

  get view() {
    return this.#predicted.view;
  }

  get step() {
    return this.#predicted.step;
  }

  get isOpen() {
    return this.view.seq === this.saved.moves.length + this.waiting.length;
  }

  /** @param {string[]} entries @returns {View[]} */
  play(...entries) {
    const time = Math.max(1, this.#setClock(false));
    this.waiting.push(...entries);
    this.#times.push(...entries.map(() => time));
    this.#inTurn(() => this.#store());
    return this.#repredict().slice(-entries.length);
  }

  /** Stores the clock, after any entries that wait. @param {boolean} isPaused */
  async setPaused(isPaused) {
    const elapsed = this.#setClock(isPaused);
    /** @param {Saved | undefined} saved */
    const timed = (saved) =>
      saved?.moves.length === this.saved.moves.length ? { ...saved, elapsed, isPaused } : saved;
    await this.#inTurn(() => changeGame(this.saved.key, timed));
    return this.attempt;
  }

  /** Settles once all that has been played is stored. */
  stored = () => this.#work;

  /** @param {() => Promise<unknown>} job */
  #inTurn(job) {
    return (this.#work = this.#work.then(job).catch(reportError));
  }

  /** @param {boolean} isPaused */
  #setClock(isPaused) {
    const { elapsed, since, isPaused: wasPaused } = this.#clock;
    const thought = wasPaused ? 0 : Math.min(Math.max(0, Date.now() - since), LONGEST_THOUGHT);
    this.#clock = { elapsed: elapsed + thought, since: Date.now(), isPaused };
    return this.#clock.elapsed;
  }

  #repredict() {
    const views = [];
    this.#predicted = this.#referee.known;
    for (const entry of this.waiting) {
      const next = predict(this.rules, this.#predicted, entry);
      if (!next) break;
      this.#predicted = next;
      views.push(next.view);
    }
    return views;
  }

  async #store() {
    const [entries, times] = [[...this.waiting], [...this.#times]];
    if (!entries.length) return;
    const referee = await this.#referee.after(entries);
    if (!referee) return this.#dropWaiting(gettext("That is not possible now."));
    const before = this.saved;
    const { status, placed } = referee.known.view;
    const log = { moves: [...before.moves, ...entries], times: [...before.times, ...times] };
    const progress = { status, placed, elapsed: times[times.length - 1], isPaused: false, changedAt: Date.now() };
    let isOvertaken = false;
    // If the storage has been cleared meanwhile, this puts the whole game back.
    const saved = await changeGame(before.key, (stored = before) => {
      isOvertaken = stored.moves.length > before.moves.length;
      return isOvertaken ? stored : { ...stored, ...log, ...progress };
    });
    if (isOvertaken) return this.#catchUp(saved);
    this.waiting.splice(0, entries.length);
    this.#times.splice(0, entries.length);
    this.#adopt(saved, referee);
    if (games.goesWithThePage(saved.key) && !this.#hasWarned) {
      this.#hasWarned = true;
      this.listener.refused(gettext("This device cannot store the game. Keep the page open until it is sent."));
    }
    if (entries.at(-1) !== "hint" || this.waiting.length) return;
    const { hint, reason } = this.#advise(this.step);
    this.listener.hinted({ ...this.attempt, hint, reason: this.reasons[reason] });
  }

  /** Follows what another tab has played. @param {Saved | undefined} saved */
  async #catchUp(saved) {
    const missed = saved?.moves.slice(this.saved.moves.length) ?? [];
    const referee = missed.length > 0 && (await this.#referee.after(missed));
    if (!saved || !referee) return;
    this.#clock = { elapsed: saved.elapsed, since: Date.now(), isPaused: saved.isPaused };
    if (this.waiting.length) this.#dropWaiting(gettext("The game has moved on in another tab."));
    this.#adopt(saved, referee);
  }

  /** @param {string} reason */
  #dropWaiting(reason) {
    this.waiting = [];
    this.#times = [];
    this.listener.refused(reason);
    this.#adopt(this.saved, this.#referee);
  }

  /** @param {Saved} saved @param {Referee} referee */
  #adopt(saved, referee) {
    this.saved = saved;
    this.#referee = referee;
    this.#repredict();
    this.listener.changed();
  }
}
