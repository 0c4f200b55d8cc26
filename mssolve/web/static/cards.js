// The solver's answers in words.

import { button, element, fill, press } from "./dom.js";
import { cellName, counted, percent, sentence } from "./words.js";

const TIE = 1e-9; // chances closer than this differ by rounding alone

export function showAnalysis(card, analysis) {
  const { best, safe, status } = analysis;
  const resting = analysis.safe_if_flags_hold.length;
  const unproved = analysis.unproved_flags.length;
  fill(
    card,
    "best",
    headline(analysis),
    best && sentence(best.reason),
    best && odds(analysis),
    status === "no-total" && "Probabilities need the number of mines: give it under Board.",
    status === "estimate" && "Too tangled to count: the percentages are estimates.",
    analysis.candidates.length > 1 && candidateTable(analysis),
    unproved > 0 && `The numbers do not prove ${counted(unproved, "flag")}, shown dashed.`,
    resting > 0 && "The dashed safe cells are safe only if those flags are right.",
    element(
      "ul",
      "legend",
      key("safe", `${safe.length - resting} proved safe`),
      resting > 0 && key("safe resting", `${resting} safe if the flags hold`),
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

function odds({ best, safest, status, probabilities }) {
  const { mine_probability: chance, win_probability: win } = best;
  const risk = (value) => `${status === "estimate" ? "about " : ""}${percent(value)}`;
  const least = probabilities[safest[0]][safest[1]];
  const sentences = [
    chance === 1 && "It is a proved mine, which this strategy cannot see.",
    chance > 0 && chance < 1 && `Its chance of a mine is ${risk(chance)}.`,
    win !== null && `Perfect play wins ${percent(win)}.`,
    chance - least > TIE &&
      `The safest click is ${cellName(safest)}${least ? `, at ${risk(least)}` : ""}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function candidateTable({ candidates, best }) {
  const exact = best.win_probability !== null;
  const row = (tag, ...texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  const figure = (chance) => (chance === null ? "–" : percent(chance));
  // A rating is a multiple of the best click's chance: as "100%" it would read as a sure win.
  const rows = candidates.map(({ cell, mine_probability, win_probability, rating }) => {
    const worth = exact ? figure(win_probability) : (rating?.toFixed(3) ?? "–");
    return row("td", cellName(cell), figure(mine_probability), worth);
  });
  const heading = row("th", "Click", "Mine", exact ? "Win" : "Win vs best (est.)");
  return element("table", "", heading, ...rows);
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
