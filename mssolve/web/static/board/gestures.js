// Follows a pointer from press to release, and weeds out the touches that mean something else.

const SCROLL_GAP_MS = 150; // scroll events this close together are one movement
export const LONG_PRESS_MS = 350;
const SLOP = 8; // pixels that a finger wanders while it means to stay

let scrolledAt = [-Infinity, -Infinity];
const noteScroll = ({ target }) => {
  if (target.closest?.("aside, .tools")) return;
  scrolledAt = [scrolledAt[1], performance.now()];
};
document.addEventListener("scroll", noteScroll, { capture: true, passive: true });
visualViewport.addEventListener("scroll", noteScroll); // a page that was pinched larger

/** A single event is a jump, which needs no stopping. */
const isScrolling = () =>
  performance.now() - scrolledAt[1] < SCROLL_GAP_MS &&
  scrolledAt[1] - scrolledAt[0] < SCROLL_GAP_MS;

/**
 * At each press on a cell, `begin(cell, event)` returns a gesture, `{move, end, cancel}`.
 * A touch that stops a scroll begins none. One that turns into a scroll or a pinch is cancelled.
 * While a gesture's `isHeld` is set, its finger scrolls nothing.
 */
export function onGestures(board, begin) {
  const { grid } = board;
  let gesture = null;
  let anchor = null;

  const finish = (how, event) => {
    const finished = gesture;
    gesture = null;
    finished?.[how](event);
  };

  document.addEventListener("pointerdown", () => finish("cancel"), { capture: true });
  grid.onpointerdown = (event) => {
    const cell = board.cellAt(event);
    const isMouse = event.pointerType === "mouse";
    if (!cell || !event.isPrimary || (!isMouse && isScrolling())) return;
    grid.setPointerCapture(event.pointerId);
    anchor = isMouse ? null : event;
    gesture = begin(cell, event);
  };
  grid.onpointermove = (event) => {
    if (anchor && Math.hypot(event.x - anchor.x, event.y - anchor.y) < SLOP) return;
    anchor = null;
    gesture?.move(event);
  };
  const hold = (event) => gesture?.isHeld && event.cancelable && event.preventDefault();
  grid.addEventListener("touchmove", hold, { passive: false });
  grid.onpointerup = (event) => finish("end", event);
  grid.onpointercancel = () => finish("cancel");
}
