// Places the cards that the solver words. wording.py describes their parts.

import { button, buttonRow, element, fill } from "../dom.js";

const figure = ([label, value]) =>
  element("div", "", element("dt", "", label), element("dd", "", value));

const key = ([mark, text]) => element("li", "", element("span", `cell covered ${mark}`), text);

/** An explanation's steps. Those inside a supposition are indented. */
export function stepList(steps) {
  const step = (text) => {
    const item = element("li", "", text.trim());
    item.style.setProperty("--indent", text.length - text.trimStart().length);
    return item;
  };
  return steps.length > 0 && element("ul", "steps", ...steps.map(step));
}

/** A button calls `act` with the action that the solver gave it. */
export function placed(part, act) {
  if (!Array.isArray(part)) return part;
  const place = (inner) => placed(inner, act);
  const row = (cells, at) =>
    element("tr", "", ...cells.map((cell) => element(at ? "td" : "th", "", place(cell))));
  const clue = ([text, colour, cells]) => {
    const made = button(text, () => act(cells, made));
    made.style.setProperty("--colour", colour);
    return made;
  };
  const kinds = {
    clues: (...clues) => element("div", "clues", ...clues.map(clue)),
    steps: (...steps) => stepList(steps),
    quiet: (text) => element("p", "quiet", text),
    entry: (label, text) => element("p", "", element("b", "", `${label}: `), text),
    badge: (verdict, text) => element("span", `badge is-${verdict}`, text),
    button: (label, action) => button(label, () => act(action)),
    buttons: (...buttons) => buttonRow(...buttons.map(place)),
    figures: (...pairs) => element("dl", "figures", ...pairs.map(figure)),
    legend: (...keys) => element("ul", "legend", ...keys.map(key)),
    scale: (low, high) => element("p", "scale", low, element("span"), high),
    table: (...rows) => element("table", "", ...rows.map(row)),
  };
  return kinds[part[0]](...part.slice(1));
}

export function showCard(card, { tone, title, badge, parts = [] }, act) {
  const heading = element("span", "heading", title, placed(badge));
  fill(card, tone, heading, ...parts.map((part) => placed(part, act)));
}
