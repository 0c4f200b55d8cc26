// The Play screen. The server holds the game; this sends moves and draws what comes back.

import { PLAY } from "./address.js";
import { Latest, post } from "./api.js";
import { Board } from "./board.js";
import { showAnalysis, showFailure } from "./cards.js";
import { button, byId, element, fill, isPressed, onToggle } from "./dom.js";
import { looksOf } from "./looks.js";
import { sizeOf } from "./position.js";
import { onPresses } from "./presses.js";
import { SizeForm } from "./size.js";
import { sentence } from "./words.js";

const VERDICTS = {
  avoidable: "Lost: avoidable",
  "worse-guess": "Lost: a worse guess",
  "bad-luck": "Lost: bad luck",
};

export class PlayScreen {
  root = byId("play");
  address = PLAY;
  #board = new Board(this.root, "Minefield");
  #message = byId("message");
  #words = new Latest();
  #odds = new Latest();
  #moves = Promise.resolve();
  #key = null;
  #view = null;
  #startedAt = 0;
  #analysis = null;
  #marks = {};
  #size;
  #analysePosition;

  constructor(options, analysePosition) {
    this.#analysePosition = analysePosition;
    this.#size = new SizeForm(byId("play-size"), options, () => this.#newGame());
    this.#size.show(options.presets.beginner);
    Object.assign(byId("play-size").elements.mines, { required: true, placeholder: "" });
    byId("new-game").onclick = () => this.#newGame();
    byId("modern").onchange = () => this.#newGame();
    byId("no-guess").onchange = () => this.#newGame();
    byId("hint").onclick = () => this.#hint(false);
    byId("solve").onclick = () => this.#move("solve");
    onToggle(byId("flagging"));
    onToggle(byId("overlay"), () => this.#overlay());
    onPresses(this.#board, (cell, other) =>
      this.#press(cell, other !== isPressed(byId("flagging"))),
    );
    setInterval(() => this.#tick(), 200);
  }

  /** A reload carries on with the game, if the server still has it. */
  async enter() {
    if (this.#view) return;
    const game = sessionStorage.getItem("game");
    const view = game && (await post("private/game/view", { game }));
    if (!view?.lines) return this.#newGame();
    this.#size.show(sizeOf(view));
    byId("modern").checked = view.rule === "modern";
    byId("no-guess").checked = view.no_guess;
    this.#show({ ...view, game });
  }

  key(event) {
    const { cursor, grid } = this.#board;
    if (event.ctrlKey || event.metaKey) return false;
    if (this.#board.steer(event)) return true;
    const flags = event.key.toLowerCase() === "f";
    const opens = event.target === grid && (event.key === " " || event.key === "Enter");
    if (cursor && (flags || opens)) this.#press(cursor, flags);
    return flags || opens;
  }

  #press([row, col], flags) {
    const isNumber = /\d/.test(this.#view.lines[row][col]);
    this.#move(flags && !isNumber ? "flag" : "click", { row, col });
  }

  #newGame() {
    if (!byId("play-size").reportValidity()) return;
    const rule = byId("modern").checked ? "modern" : "classic";
    this.#move("new", { ...this.#size.value, rule, no_guess: byId("no-guess").checked });
  }

  /** Moves go one at a time, so that they land in the order they were made. */
  #move(name, fields) {
    this.#moves = this.#moves.then(async () => {
      this.root.ariaBusy = "true";
      const answer = await post(`private/game/${name}`, { game: this.#key, ...fields });
      this.root.ariaBusy = "false";
      if (answer.error) fill(this.#message, "bad", "That did not work", sentence(answer.error));
      else this.#show(answer);
    });
  }

  #show(view) {
    const evidence = ({ lines }) => lines.join().replaceAll("F", ".");
    const moved = view.game || evidence(view) !== evidence(this.#view);
    if (view.game) {
      this.#key = view.game;
      sessionStorage.setItem("game", view.game);
    }
    this.#view = view;
    this.#startedAt = performance.now() - 1000 * view.seconds;
    byId("counter").textContent = view.mines_left;
    for (const id of ["hint", "solve"]) byId(id).disabled = this.#over;
    this.#tick();
    if (!moved) return this.#draw();
    this.#marks = { moved: view.opened };
    this.#words.cancel();
    this.#announce(view);
    this.#overlay();
  }

  get #over() {
    return this.#view.state === "won" || this.#view.state === "lost";
  }

  #announce({ state, seconds, note, no_guess }) {
    const card = this.#message;
    const promise = no_guess
      ? "Logic alone clears this board."
      : "Open every cell that has no mine.";
    if (state === "won")
      fill(card, "good", "You won", note, `Cleared in ${seconds.toFixed(1)} seconds.`);
    else if (state === "lost") this.#review(note);
    else if (note) fill(card, "best", "The solver moved", note);
    else if (state === "ready")
      fill(card, "plain", "Click anywhere", `The first click is safe. ${promise}`);
    else fill(card, "plain", "Your move", promise);
  }

  async #review(note) {
    fill(this.#message, "bad", "Lost", "Looking at that click…");
    const answer = await this.#words.ask("private/game/review", { game: this.#key });
    if (!answer) return;
    if (answer.error) return fill(this.#message, "bad", "Lost", sentence(answer.error));
    const before = { lines: answer.before, mines: this.#view.mines };
    const study = button("Analyse that position", () => this.#analysePosition(before));
    fill(
      this.#message,
      "bad",
      VERDICTS[answer.verdict],
      note,
      answer.text,
      element("div", "buttons", study),
    );
    this.#marks = { better: answer.better };
    this.#draw();
  }

  async #hint(where) {
    await this.#moves;
    const answer = await this.#words.ask("private/game/hint", { game: this.#key, where });
    if (!answer) return;
    if (answer.error) return showFailure(this.#message, answer);
    const more = answer.safe_exists && !where && this.#view.state === "playing";
    const look = button("Where should I look?", () => this.#hint(true));
    fill(this.#message, "best", "Hint", answer.summary, more && element("div", "buttons", look));
    this.#marks = { clue: answer.clues };
    this.#draw();
  }

  async #overlay() {
    const card = byId("odds");
    this.#odds.cancel();
    if (!this.#view) return;
    if (!isPressed(byId("overlay")) || this.#view.state !== "playing") {
      fill(card, "plain", "Probabilities", "They appear after the first click.");
      card.hidden = this.#over || !isPressed(byId("overlay"));
      return this.#draw(null);
    }
    // The old colours stay for the moment that new ones take, which spares the eye a flash.
    this.#draw();
    for (const advise of [false, true]) {
      const answer = await this.#odds.ask("private/game/odds", { game: this.#key, advise });
      if (!answer) return;
      (answer.error ? showFailure : showAnalysis)(card, { ...answer, pending: !advise });
      this.#draw(answer.error ? null : answer);
      if (answer.error) return;
    }
  }

  #draw(analysis = this.#analysis) {
    const { lines } = this.#view;
    this.#analysis = analysis;
    this.#board.draw(lines, looksOf(lines, analysis, this.#marks));
  }

  #tick() {
    if (!this.#view) return;
    const running = this.#view.state === "playing";
    const seconds = Math.floor(
      running ? (performance.now() - this.#startedAt) / 1000 : this.#view.seconds,
    );
    byId("timer").textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
