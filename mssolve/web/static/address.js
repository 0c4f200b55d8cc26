// The address names the screen: #play, #review, or a position as in #mines=2&board=121/.../

import { painted } from "./position.js";

const OURS = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/][^#\s]*#(\S*)$/;

/** Unsure cells are written as covered, so that a link cannot turn a doubt into a proof. */
export function addressOf(position) {
  const { lines } = (position.unsure ?? []).reduce(
    (sure, cell) => painted(sure, cell, "."),
    position,
  );
  const total = position.mines === null ? "" : `mines=${position.mines}&`;
  // The closing slash stops chat programs from cutting trailing dots off a link.
  return `#${total}board=${lines.join("/")}/`;
}

/** The board in an address of this page as native text, for the server to read; or null. */
export function textInAddress(address) {
  const fields = new URLSearchParams(address.trim().match(OURS)?.[2]);
  if (!fields.has("board")) return null;
  const header = fields.has("mines") ? `mines: ${fields.get("mines")}\n` : "";
  return header + fields.get("board").replaceAll("/", "\n");
}

export function setAddress(hash, isStep = false) {
  if (location.hash === hash) return;
  try {
    history[isStep ? "pushState" : "replaceState"](history.state, "", hash);
  } catch {
    // Some browsers refuse a burst of changes, as from a key held down. The next one mends it.
  }
}
