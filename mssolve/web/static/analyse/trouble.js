// A position with no answer, and the buttons that may mend it.

import { showFailure } from "../answers/failures.js";
import { button, buttonRow, byId } from "../dom.js";
import { count, withoutFlags } from "../position.js";

/** A contradiction with no cell to blame is the total's fault. */
export const blamesTotal = ({ cells }) => cells?.length === 0;

/** The buttons call `on.change(position)`, `on.editTotal()` or `on.retry()`. */
export function showTrouble(card, failure, position, on) {
  const total = (mines) => [`Make the total ${mines}`, () => on.change({ ...position, mines })];
  showFailure(card, failure, {
    mines_left: (left) => total(left + count(position, "F")),
    ignore_flags: () => ["Take the flags off", () => on.change(withoutFlags(position))],
    backend: () => ["Change the back end", () => byId("settings").showPopover()],
  });
  if (blamesTotal(failure)) card.append(buttonRow(button("Change the total", on.editTotal)));
  if (failure.unreachable) card.append(buttonRow(button("Try again", on.retry)));
}
