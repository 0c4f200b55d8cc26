// A position with no answer, and the buttons that may mend it.

import { showFailure } from "../answers/failures.js";
import { button, buttonRow, byId } from "../dom.js";
import { reach } from "../popovers.js";
import { counting } from "../position.js";

export const blamesTotal = ({ cells, error }) =>
  Boolean(cells) && error.startsWith("No layout has");

/** The buttons call `on.change(position)`, `on.editTotal()` or `on.retry()`. */
export function showTrouble(card, failure, position, on) {
  const mines_left = (left) => [
    `Take ${left} as the counter`,
    () => on.change(counting(position, { left })),
  ];
  showFailure(card, failure, {
    ...(position.mines !== null && { mines_left }),
    backend: () => ["Change the back end", () => reach(byId("backend"))],
  });
  if (blamesTotal(failure)) card.append(buttonRow(button("Change the total", on.editTotal)));
  if (failure.cells && byId("trust").checked) {
    card.append(buttonRow(button("Stop trusting the flags", () => byId("trust").click())));
  }
  if (failure.unreachable) card.append(buttonRow(button("Try again", on.retry)));
}
