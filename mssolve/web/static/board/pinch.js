// Two fingers on an element. It listens to touches, since the browser cancels pointers to scroll.

function spanOf([one, other]) {
  const middle = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { middle, length: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

/** At each pinch, `begin(middle)` returns its `move(middle, scale)` and its `end()`. */
export function onPinch(target, begin) {
  let pinch = null;
  const regroup = ({ touches }) => {
    pinch?.end();
    const isPair = touches.length === 2 && [...touches].every((t) => target.contains(t.target));
    const span = isPair && spanOf(touches);
    pinch = span.length ? { length: span.length, ...begin(span.middle) } : null;
  };
  const move = (event) => {
    if (!pinch || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const { middle, length } = spanOf(event.touches);
    pinch.move(middle, length / pinch.length);
  };
  for (const name of ["touchstart", "touchend", "touchcancel"]) {
    target.addEventListener(name, regroup, { passive: true });
  }
  target.addEventListener("touchmove", move, { passive: false });
}
