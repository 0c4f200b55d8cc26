// The address names the screen: as #play does, or is a position as in #mines=2&board=121/.../

import { numberOf } from "./position.js";

const LINK = /^(?:.*\s)?https?:\/\/[^#\s]*#(\S*)(?:[ \t].*)?$/; // perhaps among words, as in a chat

const cellsIn = (text) => text?.split(";").map((cell) => cell.split(",").map(Number)) ?? [];

/** Commas part the cells if a number has two digits. */
function boardOf(lines) {
  const cells = lines.map((line) => [...line].map(numberOf));
  const gap = cells.flat().some((cell) => cell.length > 1) ? "," : "";
  return cells.map((row) => row.join(gap)).join("/");
}

/** All of a position but its picture. A level is too long for an address. */
export function addressOf(position) {
  if (position.level) return "#level";
  const { lines, shape, wrap, mines, left, added, unsure, edges, known, sure_flags } = position;
  const fields = {
    shape: shape === "square" ? null : shape,
    wrap: wrap ? "yes" : null,
    mines,
    left,
    added: added || null,
    edges: edges?.join(";"),
    unsure: unsure?.join(";"),
    sure_flags: sure_flags && unsure?.length ? 1 : null,
    known: known?.join(";"),
    board: `${boardOf(lines)}/`, // the last slash stops chat programs from cutting dots off
  };
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  return `#${given.map((pair) => pair.join("=")).join("&")}`;
}

/** A link to the page, wherever it is served, as native `text` and what is `beyond`; or null. */
export function linkIn(address) {
  const query = address.trim().match(LINK)?.[1].replaceAll("+", "%2B"); // a cell, and no blank
  const fields = Object.fromEntries(new URLSearchParams(query));
  const { board, shape, wrap, mines, left, added, edges, unsure, known, sure_flags } = fields;
  if (board === undefined) return null;
  const named = (text) => cellsIn(text).map((cell) => `(${cell})`);
  const headers = {
    shape,
    wrap,
    mines,
    "mines left": left,
    unsure: [...(edges?.split(";") ?? []), ...named(unsure)].join(" "),
    "known mines": named(known).join(" "),
  };
  const lines = Object.entries(headers).flatMap(([key, value]) =>
    value ? `${key}: ${value}` : [],
  );
  const beyond = { unsure: cellsIn(unsure), added: Number(added) || 0, sure_flags: !!sure_flags };
  return { text: [...lines, ...board.replaceAll(",", " ").split("/")].join("\n"), beyond };
}

export function setAddress(hash, isStep = false) {
  if (location.hash === hash) return;
  try {
    history[isStep ? "pushState" : "replaceState"](history.state, "", hash);
  } catch {
    // Some browsers refuse a burst of changes, as from a key held down. The next one mends it.
  }
}
