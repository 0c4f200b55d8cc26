// The Review screen: a recorded game, move by move, with the odds that the player faced.

import { showCard } from "../answers/cards.js";
import { offerRetry, showFailure } from "../answers/failures.js";
import { Latest, post } from "../api.js";
import { Board } from "../board/board.js";
import { looksOf } from "../board/looks.js";
import { button, byId, fill, save, showNote } from "../dom.js";
import { keep, recall } from "../store.js";
import { Timeline } from "./timeline.js";

export class ReviewScreen {
  root = byId("review");
  address = "#review";
  #board = new Board(this.root, "Recorded game");
  #timeline = new Timeline(() => {
    this.#isUnsteered = false;
    this.#board.lead();
    this.#showStep();
  });
  #line = new Latest();
  #judging = new Latest();
  #game = recall("reviewed");
  #resumeAt = recall("step")?.step;
  #steps = null;
  #isJudging = false; // or has judged
  #isUnsteered = false; // whether the user has yet to choose a step
  #shown = null; // the step on the board: `{lines, index, cell}`
  #open;
  #lastPlayed;

  /** `open` leads to the other screens. `lastPlayed()` gives the last game finished in Play. */
  constructor(open, lastPlayed) {
    this.#open = open;
    this.#lastPlayed = lastPlayed;
    byId("last-played").onclick = () => open.review(lastPlayed());
    byId("study-step").onclick = () => this.#study();
    byId("play-on").onclick = () => this.#playOn();
    byId("save-replay").onclick = () => this.#save();
  }

  /** Take a game, with a `note` on where it came from, and a `step` to go to. `enter` shows it. */
  load(game, note, step = null) {
    showNote(byId("replay-source"), note);
    this.#line.cancel();
    this.#game = game;
    this.#judging.cancel();
    [this.#steps, this.#isJudging, this.#resumeAt] = [null, false, step];
    this.#keep();
  }

  enter() {
    const played = this.#lastPlayed();
    if (played && !this.#game) this.load(played);
    byId("last-played").disabled = !played;
    const game = this.#game;
    this.root.classList.toggle("empty", !game);
    this.root.ariaBusy = "false";
    if (!game || this.#isJudging) return;
    [this.#steps, this.#isJudging, this.root.ariaBusy] = [null, true, "true"];
    this.#clear(game);
    this.#judging.follow("review", { game }, (parts) => this.#take(parts));
  }

  /** The steps come first, then each again with its verdict, and last the summary. */
  #take(parts) {
    const isFirst = !this.#steps;
    const before = this.#steps?.[this.#timeline.step];
    for (const { steps } of parts) if (steps) this.#steps = Object.assign(this.#steps ?? [], steps);
    const { title, card, decisive, error } = Object.assign({}, ...parts);
    if (title) byId("reviewed").textContent = title;
    if (card) showCard(byId("summary"), card, (step) => this.#timeline.go(step));
    if (error) {
      this.root.ariaBusy = "false";
      this.#isJudging = false;
      offerRetry(byId("summary"), parts.at(-1), () => this.enter());
    }
    if (!this.#steps) return;
    this.#timeline.show(this.#steps);
    if (isFirst) {
      this.#timeline.go(Math.min(this.#resumeAt ?? decisive ?? 0, this.#steps.length - 1));
      this.#isUnsteered = typeof this.#resumeAt !== "number";
    } else if (this.#isUnsteered && decisive) this.#timeline.go(decisive);
    else if (before !== this.#steps[this.#timeline.step]) this.#showStep();
  }

  key(event) {
    return !event.ctrlKey && !event.metaKey && this.#steps && this.#timeline.key(event);
  }

  /** Both at once, or a new tab might get one tab's game and another's step. */
  #keep(step) {
    keep("reviewed", this.#game);
    keep("step", { step });
  }

  #clear(game) {
    const lines = Array(game.rows).fill(".".repeat(game.cols));
    this.#board.draw(lines, looksOf(lines));
    this.#timeline.show();
    this.#offer(null);
    for (const id of ["reviewed", "step", "verdict"]) byId(id).replaceChildren();
    fill(byId("summary"), "plain", "Judging every click…");
  }

  /** Resolves to null if the question was overtaken, or failed. */
  async #ask(path, request) {
    this.root.ariaBusy = "true";
    const answer = await this.#line.ask(path, request);
    if (!answer) return null;
    this.root.ariaBusy = "false";
    if (!answer.error) return answer;
    offerRetry(byId("verdict"), answer, () => this.#showStep());
    return null;
  }

  /** The board and the words change together, so that neither is about another move. */
  async #showStep() {
    if (!this.#steps) return;
    const { step } = this.#timeline;
    const { index, name } = this.#steps[step];
    this.#keep(step);
    const answer = await this.#ask("review/step", { game: this.#game, index });
    if (!answer) return;
    const { lines } = answer;
    const { card, marks, waste } = this.#steps[step];
    const cell = marks.played?.[0];
    this.#board.draw(lines, looksOf(lines, answer, { ...marks, wasted: waste?.[1] }));
    this.#board.point(cell);
    byId("step").textContent = name;
    showCard(byId("verdict"), { ...card, parts: [...card.parts, waste?.[0]] });
    this.#offer(answer.over ? null : { lines, index, cell });
  }

  #offer(shown) {
    this.#shown = shown;
    // Where mines move, the last layout need not be that of this step.
    for (const id of ["study-step", "play-on"]) byId(id).disabled = !shown || !!this.#game.mode;
  }

  #study() {
    const back = button("Back to the review", () => this.#open.review());
    const { lines, cell } = this.#shown;
    const note = ["This position is from a recorded game.", back];
    this.#open.analyse({ lines, mines: this.#game.mines }, note, cell);
  }

  /** The first click stands, since the layout protects no other. */
  #playOn() {
    const { seconds: _time, clicks: _clicks, player: _name, moves, ...game } = this.#game;
    const first = this.#steps[0].index;
    this.#open.play({ ...game, moves: moves.slice(0, Math.max(this.#shown.index, first + 1)) });
  }

  async #save() {
    const answer = await post("review/save", { game: this.#game });
    if (answer.error) showFailure(byId("verdict"), answer, {}, "Not saved");
    else save(`data:application/octet-stream;base64,${answer.base64}`, answer.name);
  }
}
