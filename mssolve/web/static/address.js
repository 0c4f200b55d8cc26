// The position in the address, as in #board=121/...&mines=2. A game is #play.

import { nativeText } from "./position.js";

export const PLAY = "#play";

export function addressOf({ lines, mines }) {
  // The closing slash stops chat programs from cutting trailing dots off a link.
  return `#${mines === null ? "" : `mines=${mines}&`}board=${lines.join("/")}/`;
}

/** The board in the address as native text, for the server to read; null if there is none. */
export function textInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("board")) return null;
  return nativeText({ lines: fields.get("board").split("/"), mines: fields.get("mines") });
}

export function setAddress(hash) {
  if (location.hash !== hash) history.replaceState(null, "", hash);
}
