// The solver's answers in words.

import { button, element, fill, press } from "./dom.js";
import { cellName, counted, percent, sentence } from "./words.js";

export function showAnalysis(card, analysis) {
  const { best, safe, status } = analysis;
  const resting = analysis.safe_if_flags_hold.length;
  const unproved = analysis.unproved_flags.length;
  fill(
    card,
    "best",
    headline(analysis),
    best && sentence(best.reason),
    status === "no-total" && "Probabilities need the number of mines: give it under Board.",
    status === "estimate" && "Too tangled to count: the percentages are estimates.",
    analysis.candidates.length > 1 && candidateTable(analysis),
    unproved > 0 && `The numbers do not prove ${counted(unproved, "flag")}, shown dashed.`,
    resting > 0 && "The dashed safe cells are safe only if those flags are right.",
    element(
      "ul",
      "legend",
      key("safe", `${safe.length} proved safe`),
      key("certain", counted(analysis.certain_mines.length, "proved mine")),
    ),
    status !== "no-total" && element("p", "scale", "0%", element("span"), "100%"),
  );
}

function headline({ best, status, pending }) {
  if (best) return `Best click: ${cellName(best.cell)}`;
  if (pending) return "Looking for the best guess…";
  return status === "no-total" ? "No cell is proved safe" : "Nothing is left to open";
}

const key = (mark, text) => element("li", "", element("span", `cell covered ${mark}`), text);

function candidateTable({ candidates, safest, best }) {
  const exact = best.win_probability !== null;
  const row = (tag, ...texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  const figure = (chance) => (chance === null ? "–" : percent(chance));
  const rows = candidates.map(({ cell, mine_probability, win_probability, rating }) => {
    const name = cellName(cell) + (cellName(cell) === cellName(safest) ? " safest" : "");
    return row("td", name, figure(mine_probability), figure(exact ? win_probability : rating));
  });
  return element("table", "", row("th", "Click", "Mine", exact ? "Win" : "Rating (est.)"), ...rows);
}

export function showFailure(card, { error, cells }) {
  fill(card, "bad", cells ? "Contradiction" : "No answer", element("p", "lines", sentence(error)));
}

/** Calls `suppose(cells)` with the mines of an example layout, or with none. */
export function showExplanation(card, explanation, suppose) {
  const { cell, verdict, summary, steps, notes } = explanation;
  const step = (text) => {
    const item = element("li", "", text.trim());
    item.style.setProperty("--indent", text.length - text.trimStart().length);
    return item;
  };
  fill(
    card,
    { safe: "good", mine: "bad", undecided: "plain" }[verdict],
    `Why ${cellName(cell)}?`,
    summary,
    steps.length > 0 && element("ul", "steps", ...steps.map(step)),
    ...notes.map((note) => element("p", "quiet", note)),
    explanation.with_mine && examples(explanation, suppose),
  );
}

function examples({ with_mine, without_mine }, suppose) {
  let shown = null;
  const example = (label, layout) =>
    button(label, ({ currentTarget }) => {
      shown = shown === currentTarget ? null : currentTarget;
      for (const each of buttons) press(each, each === shown);
      suppose(shown ? minesIn(layout) : []);
    });
  const buttons = [example("Layout with a mine", with_mine), example("Without", without_mine)];
  return element("div", "buttons", ...buttons);
}

const minesIn = (layout) =>
  layout.flatMap((line, row) => [...line.matchAll(/M/g)].map(({ index }) => [row, index]));
