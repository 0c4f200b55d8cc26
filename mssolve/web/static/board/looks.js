// What a cell looks like, and what a screen reader says of it.

import { percent, percentFigure } from "../words.js";

const SYMBOLS = {
  ".": ["covered", "covered"],
  F: ["covered flag", "flag"],
  M: ["covered mine", "mine"],
  X: ["covered mine exploded", "exploded mine"],
  W: ["covered flag wrong", "wrong flag"],
};

const MARKS = {
  safe: "proved safe",
  resting: "safe if the flags are right",
  certain: "proved mine",
  leaning: "a mine if the flags are right",
  best: "best click",
  unproved: "not proved by the numbers",
  conflict: "in conflict",
  clue: "part of the reasoning",
  supposed: "a mine in this example",
  better: "a better click",
  moved: "opened by the solver",
  played: "the click that was made",
  unsure: "perhaps misread",
};

// A mark that rests on a flag looks like a proved one with a dashed ring, but is not called proved.
const WEAKENS = { safe: "resting", certain: "leaning" };

/** `marks` lists cells under the names in MARKS; `analysis` is the server's, if there is one. */
export function looksOf(lines, analysis, marks = {}) {
  const cols = lines[0].length;
  const named = new Map();
  const all = {
    safe: analysis?.safe,
    resting: analysis?.safe_if_flags_hold,
    certain: analysis?.certain_mines,
    leaning: analysis?.mines_if_flags_hold,
    unproved: analysis?.unproved_flags,
    best: analysis?.best && [analysis.best.cell],
    ...marks,
  };
  for (const [name, cells] of Object.entries(all)) {
    for (const [row, col] of cells ?? []) {
      named.set(row * cols + col, [...(named.get(row * cols + col) ?? []), name]);
    }
  }
  const about = analysis?.status === "estimate" ? "about " : "";
  return (row, col) => {
    const own = named.get(row * cols + col) ?? [];
    if (own.includes("unsure")) return look(lines[row][col], null, ["unsure"]);
    return look(lines[row][col], analysis?.probabilities[row][col] ?? null, own, about);
  };
}

function look(symbol, chance, marks, about) {
  const [kind, name] = SYMBOLS[symbol] ?? [`open n${symbol}`, symbol];
  const undecided = symbol === "." && chance > 0 && chance < 1;
  const classes = ["cell", kind, ...marks];
  const spoken = marks.filter((mark) => !marks.includes(WEAKENS[mark]));
  const words = [name, ...spoken.map((mark) => MARKS[mark])];
  let text = symbol in SYMBOLS || symbol === "0" ? "" : symbol;
  if (undecided) {
    text = percentFigure(chance);
    classes.push("heat");
    words.push(`${about}${percent(chance)} chance of a mine`);
  }
  const heat = undecided ? chance.toFixed(3) : "";
  return { className: classes.join(" "), text, label: words.join(", "), heat };
}
