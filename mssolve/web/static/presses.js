// Clicks and taps on a minefield.

const LONG_PRESS_MS = 350;
const [MIDDLE, RIGHT] = [1, 2];

/** Calls `pressed(cell, other)`, where `other` means a right click or a long press. */
export function onPresses(board, pressed) {
  const { grid } = board;
  let held = null;
  let timer;

  const release = () => {
    clearTimeout(timer);
    held = null;
  };
  const finish = (other) => {
    board.select(held);
    pressed(held, other);
    release();
  };

  grid.oncontextmenu = (event) => event.preventDefault();
  grid.onpointercancel = release;
  grid.onpointerdown = (event) => {
    release();
    held = event.isPrimary ? board.cellAt(event) : null;
    if (!held) return;
    if (event.button === MIDDLE) event.preventDefault();
    if (event.button === RIGHT || event.ctrlKey) finish(true);
    else if (event.pointerType !== "mouse") timer = setTimeout(finish, LONG_PRESS_MS, true);
  };
  // Sliding off a cell before letting go takes the click back.
  grid.onpointerup = (event) =>
    held && String(board.cellAt(event)) === String(held) ? finish(false) : release();
}
