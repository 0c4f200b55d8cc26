// The Play screen: turns presses into moves, and says what came of them.

import { showCard, stepList } from "../answers/cards.js";
import { Clues } from "../answers/clues.js";
import { offerRetry, showFailure } from "../answers/failures.js";
import { Solver } from "../answers/solver.js";
import { Latest } from "../api.js";
import { Board } from "../board/board.js";
import { looksOf } from "../board/looks.js";
import { button, buttonRow, byId, element, fill, isPressed, isTouch } from "../dom.js";
import { isPlain, symbolAt } from "../position.js";
import { onToggle, solverSettings } from "../settings.js";
import { GameForm } from "./form.js";
import { onPresses } from "./presses.js";
import { Table } from "./table.js";

/** All but the flags, which are opinions. */
const factsOf = ({ lines, known }) => `${lines} ${known}`.replaceAll("F", ".");

export class PlayScreen {
  root = byId("play");
  address = "#play";
  #board = new Board(this.root, "Minefield");
  #message = byId("message");
  #words = new Latest();
  #solver = new Solver();
  #clues = new Clues(byId("level-clues"), () => this.#draw());
  #table = new Table({
    busy: (isBusy) => this.root.setAttribute("aria-busy", isBusy),
    view: (isAnotherGame) => this.#show(isAnotherGame),
    failure: (answer) => {
      this.#hinted = null;
      if (answer.unreachable && !this.#table.view)
        offerRetry(this.#message, answer, () => this.enter());
      else showFailure(this.#message, answer, {}, "That did not work");
    },
  });
  #solved = null; // the request that the probabilities answer
  #analysis = null;
  #marks = {};
  #hinted = null; // the facts that the hint on show is about
  #form;
  #open;

  /** `open` leads to the other screens. */
  constructor(options, open) {
    this.#open = open;
    this.#form = new GameForm(options, this.#table.games.current?.game, () => {
      if (this.#table.isOver || !this.#table.view?.game.moves.length) this.#newGame();
    });
    byId("new-game").onclick = () => this.#newGame();
    byId("hint").onclick = () => this.#hint(false);
    byId("solve").onclick = () => {
      this.#board.lead();
      this.#table.move("solve");
    };
    byId("study").onclick = () => this.#study();
    onToggle(byId("flagging"));
    onToggle(byId("overlay"), () => this.#table.view && this.#overlay(true));
    byId("settings").addEventListener("change", () => this.#table.view && this.#overlay());
    onPresses(this.#board, (cell, how) => this.#press(cell, how));
  }

  get finished() {
    return this.#table.games.finished;
  }

  enter() {
    if (!this.#table.view) fill(this.#message, "plain", "Setting up the board…");
    this.#table.open(this.#form.game);
  }

  load(game) {
    this.#table.start(game);
  }

  key(event) {
    const { cursor, grid } = this.#board;
    if (event.ctrlKey || event.metaKey || !this.#table.view) return false;
    if (this.#board.steer(event)) return true;
    const flags = event.key.toLowerCase() === "f";
    const opens = event.target === grid && (event.key === " " || event.key === "Enter");
    if (cursor && (flags || opens)) this.#press(cursor, flags ? "flag" : "click");
    return flags || opens;
  }

  get #position() {
    const { lines, known, labels, game } = this.#table.view;
    const { mines, shape, wrap, level } = game;
    return { lines, mines, shape, wrap, ...(level && { level, known, labels }) };
  }

  #press(cell, how) {
    const onCovered = isPressed(byId("flagging")) ? "flag" : "open";
    this.#table.move("move", (view) => {
      const click = /[.F]/.test(symbolAt(view, cell)) ? onCovered : "chord";
      return { kind: how === "click" ? click : how, row: cell[0], col: cell[1] };
    });
  }

  #newGame() {
    const { game } = this.#form;
    if (game) this.#table.start(game);
  }

  async #study() {
    await this.#table.settled;
    if (!this.#table.view || this.#table.isOver) return;
    const back = button("Back to the game", () => this.#open.play());
    this.#open.analyse(this.#position, ["This is a copy: your game waits in Play.", back]);
  }

  #show(isAnotherGame) {
    const { view, isOver } = this.#table;
    if (isAnotherGame) {
      this.#form.compare(view.game);
      this.#analysis = this.#solved = null;
    }
    byId("counter").textContent = view.mines_left;
    for (const id of ["hint", "solve", "study"]) byId(id).disabled = isOver;
    if (isAnotherGame || view.note || this.#hinted !== factsOf(view)) {
      this.#hinted = null;
      this.#marks = { moved: view.opened };
      this.#words.cancel();
      this.#announce(view);
    }
    this.#clues.show(view.clues);
    this.#overlay();
    if (view.opened) this.#board.point(view.opened[0]);
  }

  #announce({ state, note, about, game }) {
    const card = this.#message;
    const aim = game.no_guess ? "Logic alone clears this board." : "Open every cell with no mine.";
    const time = `Cleared in ${game.seconds?.toFixed(1)} seconds.`;
    if (state === "won") fill(card, "good", "You won", note, time, this.#sequel());
    else if (state === "lost") this.#explainLoss(note, game);
    else if (note) fill(card, "best", "The solver moved", note);
    else if (state === "playing") fill(card, "plain", "Your move", about, aim);
    else
      fill(
        card,
        "plain",
        `${isTouch() ? "Tap" : "Click"} anywhere`,
        about,
        `The first click is safe. ${aim}`,
      );
  }

  /** What can be done with a game that is over. */
  #sequel() {
    const { game, state } = this.#table.view;
    if (isPlain(game)) return buttonRow(button("Review this game", () => this.#open.review(game)));
    if (!game.level || state === "won") {
      return element("p", "quiet", "Only games on plain rectangles can be reviewed.");
    }
    const from = (label, moves) => button(label, () => this.#table.start({ ...game, moves }));
    return buttonRow(from("Take it back", game.moves.slice(0, -1)), from("Start again", []));
  }

  async #explainLoss(note, game) {
    fill(this.#message, "bad", "Lost", "Looking at that click…");
    const answer = await this.#words.ask("game/judge", { game });
    if (!answer) return;
    const { title = "Lost", error, why = [error], marks = {} } = answer;
    fill(this.#message, "bad", title, note, ...why, this.#sequel());
    this.#point(marks, answer.cell);
  }

  #point(marks, cell) {
    this.#marks = marks;
    this.#draw();
    this.#board.point(cell);
  }

  async #hint(where) {
    this.#board.lead();
    await this.#table.settled;
    const { view, isOver } = this.#table;
    if (!view || isOver) return;
    if (view.state === "ready") {
      return fill(this.#message, "best", "Hint", "Start anywhere: the first click is safe.");
    }
    const request = { ...this.#position, ...solverSettings(), where };
    this.#hinted = factsOf(view);
    const answer = await this.#words.ask("hint", request);
    if (!answer) return;
    if (answer.error) return showFailure(this.#message, answer);
    const { summary, safe_exists, clues, clicks } = answer;
    const look =
      safe_exists && !where && !clicks && button("Where should I look?", () => this.#hint(true));
    const step = button("Explain the next step", () => this.#explain(Boolean(safe_exists)));
    const hasStep = safe_exists || view.game.level;
    fill(this.#message, "best", "Hint", summary, clicks?.words, hasStep && buttonRow(look, step));
    this.#point({ clue: clues, ...clicks?.marks }, clicks?.marks.best[0] ?? clues[0]);
  }

  async #explain(safe) {
    this.#board.lead();
    const answer = await this.#words.ask("explain", { ...this.#position, safe });
    if (!answer) return;
    if (answer.error) return showFailure(this.#message, answer);
    const { cell, verdict, summary, steps, clues, deduced_mines } = answer;
    fill(this.#message, "best", "The next step", summary, stepList(steps));
    const proved = { [verdict === "mine" ? "certain" : "safe"]: cell === null ? [] : [cell] };
    this.#point({ clue: [...clues, ...deduced_mines], ...(!this.#analysis && proved) }, cell);
  }

  /** It scrolls to the best click only if `isAsked`: a board must not slide under a player. */
  #overlay(isAsked = false) {
    if (isAsked) this.#board.lead();
    const card = byId("odds");
    const isWanted = isPressed(byId("overlay"));
    const isLive = isWanted && this.#table.view.state === "playing";
    const request = isLive ? { ...this.#position, ...solverSettings() } : null;
    if (!request) {
      this.#solver.cancel();
      this.#analysis = null;
      fill(card, "plain", "Probabilities", "They appear after the first click.");
      card.hidden = this.#table.isOver || !isWanted;
    } else if (JSON.stringify(request) !== JSON.stringify(this.#solved)) {
      this.#solver.solve(request, (answer) => {
        if (answer.error) showFailure(card, answer);
        else showCard(card, answer.card);
        this.#analysis = answer;
        this.#draw();
        if (isAsked) this.#board.point(answer.marks?.best[0]);
      });
    }
    this.#solved = request;
    this.#draw();
  }

  #draw() {
    const { lines, labels, game } = this.#table.view;
    const marks = { ...this.#marks, ...this.#clues.marks };
    this.#board.draw(lines, looksOf(lines, this.#analysis, marks, labels), game);
  }
}
