// A failure's cause, place and remedies, in terms of the page's own controls.

import { button, buttonRow, element, fill } from "../dom.js";
import { sentence } from "../words.js";

/**
 * A line for each remedy that the page can offer. `controls[setting](value)` gives the
 * `[label, action]` of its button; a remedy with no setting is plain advice.
 */
export function remedyLines(remedies = [], controls = {}) {
  return remedies.flatMap(({ advice, setting, value }) => {
    if (!setting) return element("p", advice.includes("\n") ? "lines sample" : "lines", advice);
    if (!(setting in controls)) return [];
    const [label, action] = controls[setting](value);
    const face = element("span", "remedy", label, element("span", "quiet", sentence(advice)));
    return buttonRow(button(face, action));
  });
}

export function failureLines({ error, place = {}, remedies }, controls) {
  const where = Object.entries(place).map((pair) => pair.join(" "));
  const cause = sentence(where.length ? `${where.join(", ")}: ${error}` : error);
  return [element("p", "lines cause", cause), ...remedyLines(remedies, controls)];
}

export function showFailure(card, failure, controls = {}, title = "No answer") {
  fill(card, "bad", failure.cells ? "Contradiction" : title, ...failureLines(failure, controls));
}
