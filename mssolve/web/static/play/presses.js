// Clicks and taps on a minefield. The mouse buttons act as in the classic game.

import { LONG_PRESS_MS, onGestures } from "../board/gestures.js";
import { sameCell } from "../position.js";

const [LEFT, RIGHT, MIDDLE] = [1, 2, 4]; // the bits of `buttons`

const isChord = ({ buttons }) => Boolean(buttons & MIDDLE || (buttons & LEFT && buttons & RIGHT));

/** Calls `pressed(cell, how)`, where `how` is "click", "flag" or "chord". */
export function onPresses(board, pressed) {
  const act = (cell, how) => {
    board.select(cell);
    pressed(cell, how);
  };
  // Windows would start to scroll.
  board.grid.onmousedown = (event) => {
    if (event.buttons & MIDDLE) event.preventDefault();
  };
  onGestures(board, (cell, event) =>
    event.pointerType === "mouse" ? mouse(board, cell, event, act) : finger(cell, event, act),
  );
}

/** A chord fires when the first of its buttons is let go; letting go of the other is no click. */
function mouse(board, start, down, act) {
  const flags = down.buttons === RIGHT || (down.buttons === LEFT && down.ctrlKey);
  let mayClick = down.buttons === LEFT && !flags;
  let chording = false;
  if (flags) act(start, "flag");

  // A browser reports a second button as a move.
  const move = (event) => {
    const cell = board.cellAt(event);
    if (chording && !isChord(event) && cell) act(cell, "chord");
    chording = isChord(event);
    mayClick &&= !chording;
    // Sliding off a cell before letting go takes the click back.
    const clicking = mayClick && sameCell(cell, start);
    board.depress(chording && cell ? board.around(cell) : clicking ? [cell] : []);
    return clicking;
  };
  const cancel = () => board.depress([]);
  const end = (event) => {
    if (move(event)) act(start, "click");
    cancel();
  };
  move(down);
  return { move, end, cancel };
}

function finger(cell, down, act) {
  let isLive = true;
  const cancel = () => {
    isLive = false;
  };
  const finish = (how) => {
    if (isLive) act(cell, how);
    // The finger hides the flag.
    if (isLive && how === "flag" && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(15);
    cancel();
  };
  setTimeout(finish, LONG_PRESS_MS, "flag");
  // A busy page may hear of the release before its timer, and must not open the cell then.
  const end = ({ timeStamp }) =>
    finish(timeStamp - down.timeStamp < LONG_PRESS_MS ? "click" : "flag");
  return { move: cancel, end, cancel };
}
