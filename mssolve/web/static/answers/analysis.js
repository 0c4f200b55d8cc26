// An analysis in words.

import { element, fill, tableRow } from "../dom.js";
import { cellName, counted, percent, sentence } from "../words.js";

const TIE = 1e-9; // chances closer than this differ by rounding alone

export function showAnalysis(card, analysis) {
  if (analysis.waiting) return fill(card, "plain", "Analysing…");
  const { best, safe, status } = analysis;
  const resting = analysis.safe_if_flags_hold.length;
  const leaning = analysis.mines_if_flags_hold.length;
  const unproved = analysis.unproved_flags.length;
  fill(
    card,
    "best",
    headline(analysis),
    best && sentence(best.reason),
    best && odds(analysis),
    status === "no-total" && "Probabilities need the number of mines: give it in the Mines field.",
    status === "estimate" && "Too tangled to count: the percentages are estimates.",
    analysis.candidates.length > 1 && candidateTable(analysis),
    unproved > 0 && `The numbers do not prove ${counted(unproved, "flag")}, shown dashed.`,
    resting + leaning > 0 && "Dashed ticks and mines hold only if those flags are right.",
    element(
      "ul",
      "legend",
      key("safe", `${safe.length - resting} proved safe`),
      resting > 0 && key("safe resting", `${resting} safe if the flags hold`),
      key("certain", counted(analysis.certain_mines.length - leaning, "proved mine")),
      leaning > 0 && key("certain leaning", `${counted(leaning, "mine")} if the flags hold`),
    ),
    status !== "no-total" && element("p", "scale", "0%", element("span"), "100%"),
  );
}

function headline({ best, status, pending, inDoubt }) {
  if (best) return `Best click: ${cellName(best.cell)}`;
  if (pending) return "Looking for the best guess…";
  if (inDoubt) return "First check the cells in doubt";
  return status === "no-total" ? "No cell is proved safe" : "Nothing is left to open";
}

const key = (mark, text) => element("li", "", element("span", `cell covered ${mark}`), text);

function odds({ best, safest, status, probabilities }) {
  const { mine_probability: chance, win_probability: win } = best;
  const risk = (value) => `${status === "estimate" ? "about " : ""}${percent(value)}`;
  const least = probabilities[safest[0]][safest[1]];
  const sentences = [
    chance > 0 && `Its chance of a mine is ${risk(chance)}.`,
    win !== null && `Perfect play wins ${percent(win)}.`,
    chance - least > TIE &&
      `The safest click is ${cellName(safest)}${least ? `, at ${risk(least)}` : ""}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function candidateTable({ candidates, best }) {
  const exact = best.win_probability !== null;
  const figure = (chance) => (chance === null ? "–" : percent(chance));
  // A rating is a multiple of the best click's chance: as "100%" it would read as a sure win.
  const rows = candidates.map(({ cell, mine_probability, win_probability, rating }) => {
    const worth = exact ? figure(win_probability) : (rating?.toFixed(3) ?? "–");
    return tableRow("td", cellName(cell), figure(mine_probability), worth);
  });
  const heading = tableRow("th", "Click", "Mine", exact ? "Win" : "Win vs best (est.)");
  return element("table", "", heading, ...rows);
}
