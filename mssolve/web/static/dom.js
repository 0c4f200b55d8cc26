// Every string reaches the page through these helpers or `textContent`, and so stays text.

export const byId = (id) => document.getElementById(id);

export const isTouch = () => matchMedia("(pointer: coarse)").matches;

/** Each cell that a text names is a `.place`, which the board listens to. */
function withPlaces(child) {
  const pieces = child.split?.(/(\(\d+, \d+\))/) ?? [];
  if (pieces.length < 2) return child;
  const place = (text) => element("span", "place", text.replace(" ", "\u00a0"));
  return element("span", "", ...pieces.map((piece, at) => (at % 2 ? place(piece) : piece)));
}

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean).map(withPlaces));
  return made;
}

export function button(label, onclick) {
  return Object.assign(element("button", "", label), { type: "button", onclick });
}

export const buttonRow = (...buttons) => element("div", "buttons", ...buttons);

/** Fill a card. Its `tone` picks a colour; children that are falsy are left out. */
export function fill(card, tone, title, ...children) {
  card.hidden = false;
  card.dataset.tone = tone;
  const blocks = children.map((child) =>
    child && !child.nodeType ? element("p", "", child) : child,
  );
  const headline = element("h2", "headline", title);
  const isNews = headline.textContent !== card.firstChild?.textContent;
  card.replaceChildren(headline, ...blocks.filter(Boolean));
  if (isNews && card.matches(".lead")) rewind(card);
}

/** Scroll the panel that holds `card` back to its start. */
export function rewind(card) {
  for (let each = card; each?.closest("aside"); each = each.parentElement) each.scrollTop = 0;
}

export function showNote(target, parts = []) {
  target.replaceChildren(...parts.map((part) => element("div", "", part)));
}

export function setProperties(target, values) {
  for (const [name, value] of Object.entries(values)) {
    target.style.setProperty(`--${name}`, value ?? "");
  }
  return target;
}

export function addOptions(select, names) {
  select.append(...names.map((name) => new Option(name)));
}

export const isPressed = (toggle) => toggle.getAttribute("aria-pressed") === "true";

export const press = (toggle, on) => toggle.setAttribute("aria-pressed", on);

/** Whether a key is meant for the control that has the focus, and not for the board. */
export function ownsKey({ target, key, altKey, ctrlKey, metaKey }) {
  if (altKey || document.querySelector("dialog[open]")) return true;
  if (ctrlKey || metaKey) return false;
  return target.matches("[type=number]") || (target.matches("select") && !/^\d$/.test(key));
}

const BRIEF_MS = 6000;
let toastTimer;

/** Words over the page. They stay until the next, unless they are `brief`. */
export function toast(words, brief = false) {
  clearTimeout(toastTimer);
  overAll(byId("reading")).textContent = words;
  if (brief) toastTimer = setTimeout(toast, BRIEF_MS, "");
}

/** An open dialogue covers all that is not in it. */
export function overAll(notice) {
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (notice.parentNode !== top) top.append(notice);
  return notice;
}

/** Offer `href` as a download. */
export function save(href, name) {
  Object.assign(element("a"), { href, download: name }).click();
}
