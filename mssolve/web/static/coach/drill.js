// The drills: a position, one timed click, and what came of it. The progress is the library's text.

import { showCard } from "../answers/cards.js";
import { offerRetry } from "../answers/failures.js";
import { Latest, post } from "../api.js";
import { Board } from "../board/board.js";
import { looksOf } from "../board/looks.js";
import { addOptions, button, buttonRow, byId, fill } from "../dom.js";
import { Clock } from "../play/clock.js";
import { onPresses } from "../play/presses.js";
import { symbolAt } from "../position.js";
import { keep, recall, recallShared } from "../store.js";

/** Another tab may have added to it. */
const progress = () => recallShared("drills") ?? recall("drills");

export class DrillScreen {
  root = byId("drill");
  address = "#drill";
  tab = "coach";
  #board = new Board(this.root, "Drill");
  #clock = new Clock("drill-timer");
  #line = new Latest();
  #menu = byId("pattern");
  #card = byId("task");
  #drill = null; // that waits for its answer
  #marked = Promise.resolve();

  constructor(options) {
    addOptions(this.#menu, options.patterns);
    this.#choose(recall("pattern") ?? "");
    this.#menu.onchange = () => {
      this.load(this.#menu.value);
      this.enter();
    };
    byId("next-drill").onclick = () => this.enter();
    onPresses(this.#board, (cell, how) => how === "click" && this.#answer(cell));
  }

  /** The pattern to practise, which may be one that only the coach has a name for. */
  load(pattern) {
    this.#choose(pattern);
    keep("pattern", pattern);
  }

  async enter() {
    this.#drill = null;
    this.#clock.set(0, false);
    this.root.ariaBusy = "true";
    await this.#marked;
    fill(this.#card, "plain", "Finding a position…");
    const wishes = { pattern: this.#menu.value || null, weaknesses: recall("weaknesses") };
    const answer = await this.#line.ask("drill/next", { ...wishes, progress: progress() });
    if (!answer) return;
    this.root.ariaBusy = "false";
    if (answer.error) return this.#fail(answer);
    this.#drill = answer.drill;
    this.#board.select(null);
    this.#show(answer.drill, answer);
    this.#clock.set(0, true);
  }

  key(event) {
    const { key, target, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey) return false;
    if (key.toLowerCase() === "n") this.enter();
    else if (target === this.#board.grid && (key === " " || key === "Enter")) {
      this.#answer(this.#board.cursor);
    } else return this.#board.steer(event);
    return true;
  }

  #choose(pattern) {
    const isListed = [...this.#menu.options].some(({ value }) => value === pattern);
    if (!isListed) addOptions(this.#menu, [pattern]);
    this.#menu.value = pattern;
  }

  #answer(cell) {
    const drill = this.#drill;
    if (!drill || !cell || symbolAt(drill, cell) !== ".") return;
    const { seconds } = this.#clock;
    this.#drill = null;
    this.#clock.set(seconds, false);
    const request = { drill, row: cell[0], col: cell[1], seconds, progress: progress() };
    this.#marked = post("drill/mark", request).then((answer) => {
      if (answer.error) return this.#fail(answer);
      keep("drills", answer.progress);
      this.#show(drill, answer);
    });
  }

  #show({ lines }, { card, marks, records }) {
    this.#board.draw(lines, looksOf(lines, null, marks));
    showCard(this.#card, card);
    byId("records").hidden = true;
    if (records) showCard(byId("records"), records);
  }

  #fail(failure) {
    offerRetry(this.#card, failure, () => this.enter());
    if (!failure.error.includes("progress")) return;
    const forget = () => {
      keep("drills", null);
      this.enter();
    };
    this.#card.append(buttonRow(button("Forget my progress", forget)));
  }
}
