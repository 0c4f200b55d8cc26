// The Analyse screen: keeps the board, the address and the solver's answers in step.

import { addressOf, setAddress } from "../address.js";
import { showCard } from "../answers/cards.js";
import { Clues } from "../answers/clues.js";
import { Solver, WAITING } from "../answers/solver.js";
import { Board } from "../board/board.js";
import { looksOf } from "../board/looks.js";
import { byId, showNote } from "../dom.js";
import { reach } from "../popovers.js";
import {
  asRequest,
  blank,
  doubted,
  isAmong,
  isBlank,
  mended,
  sizeOf,
  symbolAt,
} from "../position.js";
import { solverSettings } from "../settings.js";
import { Count } from "./count.js";
import { EXAMPLE } from "./example.js";
import { History } from "./history.js";
import { Painter } from "./painter.js";
import { Picture } from "./picture.js";
import { blamesTotal, showTrouble } from "./trouble.js";
import { Why } from "./why.js";

export class AnalyseScreen {
  root = byId("analyse");
  #board = new Board(this.root, "Position");
  #solver = new Solver();
  #why = new Why(() => this.#draw());
  #clues = new Clues(byId("clues"), () => this.#draw());
  #picture = new Picture(this.#board, {
    select: (cell) => {
      this.#select(cell);
      this.#board.reveal(cell);
    },
    mend: (cell, symbol) => {
      this.#board.select(null);
      this.#change(mended(this.position, cell, symbol));
    },
    accept: () => this.#change({ ...this.position, unsure: [] }),
  });
  #answer = WAITING;
  #note = { about: null, parts: [] };
  #history;
  #painter;
  #count;

  constructor(options) {
    this.#history = new History(blank(options.presets.beginner));
    this.#painter = new Painter(this.#board, this.#history, {
      edit: () => this.#update(),
      rest: () => this.#rest(),
      select: () => this.#select(this.#board.cursor),
    });
    this.#painter.reset(isBlank(this.position));
    this.#board.lead();
    this.#count = new Count(options, (position) => this.#change(position));
    for (const id of ["backend", "strategy", "trust"]) {
      byId(id).onchange = () => this.root.hidden || this.#update();
    }
    byId("undo").onclick = () => this.#step(() => this.#history.undo());
    byId("redo").onclick = () => this.#step(() => this.#history.redo());
    byId("clear").onclick = () =>
      this.#change(blank(this.position.level ? options.presets.beginner : sizeOf(this.position)));
    byId("example").onclick = () => this.#step(() => this.load(EXAMPLE));
  }

  get position() {
    return this.#history.current;
  }

  get address() {
    return addressOf(this.position);
  }

  get #request() {
    return { ...asRequest(this.position), trust_flags: byId("trust").checked };
  }

  enter() {
    this.#answer = WAITING;
    showCard(byId("answer"), WAITING.card);
    this.#count.fill(this.position);
    this.#painter.suit(this.position);
    this.#update();
    this.#rest();
  }

  /** Take a position, a `note` on where it came from, and a `cell` to explain. `enter` shows it. */
  load(position, note = [], cell = null) {
    this.#painter.lift();
    this.#history.push(position);
    this.#note = { about: position, parts: note };
    this.#board.lead();
    this.#answer = WAITING;
    this.#draw();
    this.#board.select(cell);
    this.#painter.reset(isBlank(position));
  }

  key(event) {
    if (!event.ctrlKey && !event.metaKey) return this.#painter.key(event);
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!action) return false;
    // Leaving a field commits what was typed in it, which is then the step to undo.
    if (event.target.matches("[type=number]")) event.target.blur();
    byId(action).click();
    return true;
  }

  #change(position) {
    this.#step(() => this.#history.push(position));
    if (isBlank(position)) this.#painter.reset(true);
  }

  #step(move) {
    this.#painter.lift();
    move();
    this.enter();
  }

  #rest() {
    byId("undo").disabled = !this.#history.canUndo;
    byId("redo").disabled = !this.#history.canRedo;
    setAddress(this.address);
  }

  #update() {
    const { position } = this;
    showNote(byId("source"), this.#note.about === position ? this.#note.parts : []);
    byId("welcome").hidden = !isBlank(position) || Boolean(position.picture);
    this.root.ariaBusy = "true";
    this.#why.close();
    this.#clues.marks = {};
    this.#draw();
    this.#solver.solve({ ...this.#request, ...solverSettings() }, (answer) => this.#show(answer));
    this.#count.describe(position).then((answer) => answer && this.#clues.show(answer.clues));
  }

  #show(answer) {
    const isFirst = this.root.ariaBusy === "true" && !answer.waiting;
    this.#answer = answer;
    this.root.ariaBusy = String(Boolean(answer.waiting));
    if (answer.error) this.#showFailure(answer);
    else showCard(byId("answer"), answer.card);
    if (isFirst) this.#select(this.#board.cursor);
    this.#draw();
    if (answer.waiting) return;
    const doubt = answer.pending ? null : this.position.unsure?.[0];
    this.#board.point(this.#board.cursor ?? answer.marks?.best[0] ?? answer.cells?.[0] ?? doubt);
    if (!answer.pending) this.#board.lead(false);
  }

  #showFailure(failure) {
    showTrouble(byId("answer"), failure, this.position, {
      change: (position) => this.#change(position),
      editTotal: () => reach(this.#count.total),
      retry: () => this.#update(),
    });
  }

  #select(cell) {
    if (cell !== this.#board.cursor) this.#board.select(cell);
    this.#why.close();
    this.#draw();
    const { position } = this;
    const isAnswered = this.root.ariaBusy === "false" && !this.#answer.error;
    if (!cell || !isAnswered || isAmong(doubted(position), cell)) return;
    if (/[.F]/.test(symbolAt(position, cell))) this.#why.open(this.#request, cell);
  }

  #draw() {
    const { position } = this;
    const { lines, level, labels } = position;
    const known = level ? [] : position.known; // there they are flags, and no sign of a loss
    const own = { conflict: this.#answer.cells, known, unsure: doubted(position) };
    const marks = { ...own, ...this.#clues.marks, ...this.#why.marks };
    this.#board.draw(lines, looksOf(lines, this.#answer, marks, labels), position);
    this.#picture.show(position, this.#board.cursor);
    this.#count.blame(blamesTotal(this.#answer));
  }
}
