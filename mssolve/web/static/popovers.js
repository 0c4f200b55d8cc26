// What opens over the page: the settings, and a screen's set-up where it has no room of its own.

export function closePopovers(spared = () => false) {
  for (const each of document.querySelectorAll(":popover-open")) {
    if (!spared(each)) each.hidePopover();
  }
}

/** Put the focus in `field`, wherever it is folded away. */
export function reach(field) {
  if (!field.checkVisibility()) field.closest("[popover]")?.showPopover();
  field.focus();
  field.select?.();
}

/** One closes when the focus goes elsewhere, or when a button in it has been pressed. */
export function setUpPopovers() {
  document.addEventListener("focusin", ({ target }) =>
    closePopovers((each) => each.contains(target) || target.popoverTargetElement === each),
  );
  document.addEventListener("click", ({ target }) => {
    if (target.closest(":popover-open button")) closePopovers();
  });
  document.addEventListener("invalid", ({ target }) => reach(target), { capture: true });
}
