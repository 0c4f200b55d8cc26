// The game in play. The page keeps it, and asks the solver what each move does to it.

import { post } from "../api.js";
import { Clock } from "./clock.js";
import { Games, isOver } from "./games.js";

export class Table {
  view = null; // the solver's latest: `{game, state, lines, mines_left}`
  settled = Promise.resolve();
  games = new Games((entry) => this.#resume(entry));
  #id = null;
  #at = null;
  #played = null;
  #clock = new Clock("timer");
  #on;

  /** Calls `on.busy(isBusy)`, and then `on.view(isAnotherGame)` or `on.failure(answer)`. */
  constructor(on) {
    this.#on = on;
    window.addEventListener("pagehide", () => this.#save());
    window.addEventListener("storage", () => this.#queue(() => this.#catchUp()));
  }

  get isOver() {
    return isOver(this.view ?? {});
  }

  /** Carry on with the last game, or else start `game`. */
  open(game) {
    this.#queue(() => this.view ?? this.#take(this.games.current ?? this.#entryFor(game)));
  }

  start(game) {
    this.#resume(this.#entryFor(game));
  }

  /** `choose(view)` gives the fields of the request, once every earlier move has landed. */
  move(route, choose = () => ({})) {
    this.#queue(async () => {
      if (await this.#catchUp()) return; // the move was meant for the board that was on show
      const fields = this.view && !this.isOver && choose(this.view);
      if (!fields) return;
      const { seconds } = this.#clock;
      const answer = await this.#ask(route, { game: this.view.game, seconds, ...fields });
      if (!answer) return;
      this.#at = this.#played = Date.now();
      this.#accept(answer, answer.state === "playing" ? this.#clock.seconds : seconds);
    });
  }

  #entryFor(game) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-"); // a UUID would need HTTPS
    return { id, game, seconds: game.moves.at(-1)?.[2] ?? 0 };
  }

  #resume(entry) {
    this.#queue(() => this.#take({ played: entry.at, ...entry, at: Date.now() }));
  }

  /** Show any moves that another tab has made in this game, and say whether there were some. */
  async #catchUp() {
    const furthest = this.view && this.games.current;
    const isBehind = furthest?.game.moves.length > this.view?.game.moves.length;
    if (isBehind) await this.#take(furthest);
    return isBehind;
  }

  async #take({ id, at = Date.now(), played = at, game, seconds }) {
    const answer = await this.#ask("view", { game });
    if (!answer) return;
    this.#save();
    [this.#id, this.#at, this.#played] = [id, at, played];
    this.#accept(answer, seconds, true);
  }

  #queue(step) {
    this.settled = this.settled.then(step);
  }

  async #ask(route, request) {
    this.#on.busy(true);
    const answer = await post(`game/${route}`, request);
    this.#on.busy(false);
    if (answer.error) this.#on.failure(answer);
    return answer.error ? null : answer;
  }

  #accept(view, seconds, isAnotherGame = false) {
    this.view = view;
    this.#clock.set(seconds, view.state === "playing");
    this.#save();
    this.#on.view(isAnotherGame);
  }

  #save() {
    if (!this.view) return;
    const { game, state, deal } = this.view;
    const times = { at: this.#at, played: this.#played, seconds: this.#clock.seconds };
    this.games.put({ id: this.#id, game, state, deal, ...times });
  }
}
