// The card on the selected cell: why it is safe, a mine or undecided, and how good a click it is.

import { placed, stepList } from "../answers/cards.js";
import { showFailure } from "../answers/failures.js";
import { Latest } from "../api.js";
import { button, buttonRow, byId, element, fill, press } from "../dom.js";

const PAUSE_MS = 40;

export class Why {
  marks = {};
  #card = byId("why");
  #explanations = new Latest();
  #judgements = new Latest();
  #redraw;

  /** Calls `redraw()` when its `marks` for the board change. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  close() {
    this.#explanations.cancel();
    this.#judgements.cancel();
    this.#card.hidden = true;
    this.marks = {};
  }

  async open(position, [row, col]) {
    const request = { ...position, row, col };
    const answer = await this.#explanations.ask("explain", request, PAUSE_MS);
    if (!answer) return;
    if (answer.error) return showFailure(this.#card, answer);
    // The verdict takes longer. Its room is kept, so that its arrival moves no button.
    const verdict = placed(["badge", "unknown", "Judging…"]);
    const figures = placed(["figures", ["Risk", "-"]]);
    this.#explain(answer, verdict, figures);
    const judged = await this.#judgements.ask("judge", request);
    if (!judged) return;
    const { badge = ["badge", "unknown", "No verdict"], parts = [], error } = judged;
    verdict.replaceWith(placed(badge));
    if (!error) figures.replaceWith(placed(parts[0]));
    this.#card.append(placed(["quiet", error ?? parts[1]]));
  }

  #explain(explanation, verdict, figures) {
    const { title, summary, steps, notes, clues, deduced_mines } = explanation;
    const suppose = (supposed) => {
      this.marks = { clue: [...clues, ...deduced_mines], supposed };
      this.#redraw();
    };
    fill(
      this.#card,
      { safe: "good", mine: "bad", undecided: "plain" }[explanation.verdict],
      element("span", "heading", title, verdict),
      figures,
      summary,
      stepList(steps),
      ...notes.map((note) => element("p", "quiet", note)),
      explanation.with_mine && examples(explanation, suppose),
    );
    suppose([]);
  }
}

function examples({ with_mine, without_mine }, suppose) {
  let shown = null;
  const example = (label, layout) =>
    button(label, ({ currentTarget }) => {
      shown = shown === currentTarget ? null : currentTarget;
      for (const each of buttons) press(each, each === shown);
      suppose(shown ? layout : []);
    });
  const buttons = [example("Layout with a mine", with_mine), example("Without", without_mine)];
  return buttonRow(...buttons);
}
