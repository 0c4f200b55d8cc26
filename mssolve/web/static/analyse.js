// The Analyse screen: keeps the board, the address and the solver's answers in step.

import { addressOf, setAddress } from "./address.js";
import { Latest } from "./api.js";
import { Board } from "./board.js";
import { showAnalysis, showExplanation, showFailure } from "./cards.js";
import { addOptions, byId, fill } from "./dom.js";
import { looksOf } from "./looks.js";
import { Painter } from "./painter.js";
import { asRequest, blank, count, History, resized, sizeOf } from "./position.js";
import { SizeForm } from "./size.js";
import { counted } from "./words.js";

const PAUSE_MS = 40;
const SEARCH_PAUSE_MS = 150;

export class AnalyseScreen {
  root = byId("analyse");
  #board = new Board(this.root, "Position");
  #analyses = new Latest();
  #explanations = new Latest();
  #analysis = null;
  #conflict = [];
  #reasoning = {};
  #history;
  #painter;
  #size;

  constructor(options) {
    this.#history = new History(blank(options.presets.beginner));
    this.#painter = new Painter(this.#board, this.#history, {
      edit: () => this.#update(),
      rest: () => setAddress(this.address),
      select: () => this.#explain(),
    });
    this.#size = new SizeForm(byId("analyse-size"), options, (size, isPreset) =>
      this.#change(() => this.#history.push(isPreset ? blank(size) : resized(this.position, size))),
    );
    addOptions(byId("backend"), options.backends);
    addOptions(byId("strategy"), options.strategies);
    byId("backend").onchange = () => this.#update();
    byId("strategy").onchange = () => this.#update();
    byId("undo").onclick = () => this.#change(() => this.#history.undo());
    byId("redo").onclick = () => this.#change(() => this.#history.redo());
    byId("clear").onclick = () =>
      this.#change(() => this.#history.push(blank(sizeOf(this.position))));
  }

  get position() {
    return this.#history.current;
  }

  get address() {
    return addressOf(this.position);
  }

  enter() {
    this.#size.show(sizeOf(this.position));
    this.#update();
  }

  /** Take a finished position; `enter` shows it. */
  load({ lines, mines }) {
    // A position that the page opens with has nothing before it to go back to.
    if (this.#board.rows) this.#history.push({ lines, mines });
    else this.#history.current = { lines, mines };
    this.#forget();
    fill(byId("answer"), "plain", "Analysing…");
    this.#board.select(null);
    this.#painter.ask();
  }

  key(event) {
    if (!event.ctrlKey && !event.metaKey) return this.#painter.key(event);
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (action) byId(action).click();
    return Boolean(action);
  }

  #change(edit) {
    edit();
    this.#forget();
    this.enter();
    setAddress(this.address);
  }

  #forget() {
    this.#painter.lift();
    this.#analysis = null;
    this.#conflict = [];
  }

  async #update() {
    byId("undo").disabled = !this.#history.canUndo;
    byId("redo").disabled = !this.#history.canRedo;
    byId("source").textContent = "";
    this.root.ariaBusy = "true";
    this.#dropExplanation();

    // The colours come first. The search for the best guess can take a second, and follows.
    const strategy = byId("strategy").value;
    const request = asRequest(this.position);
    const quick = {
      ...request,
      backend: byId("backend").value,
      strategy: strategy === "strong" ? "safest" : strategy,
    };
    const answer = await this.#analyses.ask("api/analyse", quick, PAUSE_MS);
    if (!answer) return;
    const isGuess = answer.status === "exact" && answer.best && !answer.safe.length;
    const pending = strategy === "strong" && isGuess;
    this.root.ariaBusy = "false";
    this.#show(pending ? { ...answer, best: null, pending } : answer);
    this.#explain();
    if (!pending) return;
    const advised = await this.#analyses.ask(
      "api/analyse",
      { ...request, strategy },
      SEARCH_PAUSE_MS,
    );
    if (advised) this.#show(advised.error ? answer : advised);
  }

  #show(answer) {
    this.#analysis = answer.error ? null : answer;
    this.#conflict = answer.cells;
    (answer.error ? showFailure : showAnalysis)(byId("answer"), answer);
    this.#draw();
  }

  #dropExplanation() {
    this.#explanations.cancel();
    this.#reasoning = {};
    byId("why").hidden = true;
    this.#draw();
  }

  async #explain() {
    this.#dropExplanation();
    const [row, col] = this.#board.cursor ?? [];
    if (!this.#analysis || !/[.F]/.test(this.position.lines[row]?.[col] ?? "")) return;
    const request = { ...asRequest(this.position), row, col };
    const answer = await this.#explanations.ask("private/explain", request, PAUSE_MS);
    if (!answer) return;
    if (answer.error) return showFailure(byId("why"), answer);
    const suppose = (supposed) => {
      this.#reasoning = { clue: [...answer.clues, ...answer.deduced_mines], supposed };
      this.#draw();
    };
    showExplanation(byId("why"), answer, suppose);
    suppose([]);
  }

  #draw() {
    const { lines } = this.position;
    const marks = { conflict: this.#conflict, ...this.#reasoning };
    this.#board.draw(lines, looksOf(lines, this.#analysis, marks));
    const status = statusLine(this.position, this.#analysis);
    if (byId("status").textContent !== status) byId("status").textContent = status;
  }
}

function statusLine(position, analysis) {
  const { rows, cols } = sizeOf(position);
  const mines = position.mines ?? analysis?.mines ?? null;
  if (mines === null) return `${rows}×${cols} · total unknown`;
  const total = counted(mines, "mine") + (position.mines === null ? " (assumed)" : "");
  return `${rows}×${cols} · ${total} · ${mines - count(position, "F")}\u00a0unflagged`;
}
