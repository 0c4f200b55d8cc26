// The position in the address, as in #board=121/...&mines=2. A game is #play.

import { nativeText } from "./position.js";

export const PLAY = "#play";

const OURS = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/][^#\s]*#(\S*)$/;

export function addressOf({ lines, mines }) {
  // The closing slash stops chat programs from cutting trailing dots off a link.
  return `#${mines === null ? "" : `mines=${mines}&`}board=${lines.join("/")}/`;
}

/** The board in an address of this page as native text, for the server to read; or null. */
export function textInAddress(address) {
  const fields = new URLSearchParams(address.trim().match(OURS)?.[2]);
  if (!fields.has("board")) return null;
  return nativeText({ lines: fields.get("board").split("/"), mines: fields.get("mines") });
}

export function setAddress(hash) {
  if (location.hash !== hash) history.replaceState(null, "", hash);
}
