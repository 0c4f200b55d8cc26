// A reviewed game in words: the whole of it, and one move.

import { badge, isRisk, judgementFigures, outcomeOf } from "../answers/verdicts.js";
import { button, element, figures, fill, tableRow } from "../dom.js";
import { cellName, percent, sentence } from "../words.js";

const TONES = { won: "good", lost: "bad", unfinished: "plain" };

const timeOf = (seconds) => (seconds === null ? "–" : `${seconds.toFixed(2)} s`);

/** Calls `go(step)` for a click on a move in the list. */
export function showSummary(card, review, go) {
  const { state, seconds, bbbv, bbbv_solved: solved, survival, clicks, efficiency, moves } = review;
  const row = ([step, move]) =>
    tableRow(
      "td",
      button(`Move ${step}`, () => go(step)),
      timeOf(move.seconds),
      percent(move.mine_probability),
      badge(move.verdict),
    );
  const risks = [...moves.entries()].filter(([, move]) => isRisk(move)).map(row);
  const luck = `The chance of surviving every risk that was taken: ${percent(survival)}.`;
  fill(
    card,
    TONES[state],
    outcomeOf(review),
    figures(
      ["Time", timeOf(seconds)],
      ["3BV", solved === bbbv ? bbbv : `${solved}/${bbbv}`],
      ["3BV/s", review.bbbv_per_second?.toFixed(2) ?? "–"],
      ["Clicks", clicks.left + clicks.right + clicks.chord],
      ["Efficiency", efficiency === null ? "–" : `${Math.round(100 * efficiency)}%`],
    ),
    risks.length ? luck : "No risk was taken.",
    risks.length > 0 &&
      element("table", "risks", tableRow("th", "Guesses", "Time", "Risk", "Verdict"), ...risks),
  );
}

export function showMove(card, move) {
  const what = `${move.kind === "chord" ? "Chord on" : "Click on"} ${cellName(move.cell)}`;
  const title = element("span", "heading", what, badge(move.verdict));
  fill(card, "plain", title, judgementFigures(move), sentence(move.reason));
}

export function showEnd(card, { state }) {
  const how = {
    won: "Every cell without a mine is open.",
    lost: "This is where the mines were. The player could not know that, so no verdict uses it.",
    unfinished: "The recording stops here, with the game still open.",
  };
  fill(card, "plain", "The end", how[state]);
}
