// The ways in which text or a file arrives: a paste, a drop, or a button.

import { byId, toast } from "../dom.js";
import { filesOf, tidied } from "./folders.js";

const MIDDLE = 1;

/** Calls `arrived({text})` or `arrived({files})`. */
export function onArrivals(arrived) {
  const receive = async (event, transfer) => {
    const content = contentOf(transfer);
    if (!content || (content.text && isForField(event.target, content.text))) return;
    event.preventDefault();
    arrived(content.text ? content : { files: await content.files });
  };
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));

  // On Linux the middle button pastes. Chromium does that at one event, and Firefox at the other.
  for (const name of ["mouseup", "auxclick"]) {
    document.addEventListener(name, (event) => {
      if (event.button === MIDDLE && !event.target.closest("input, textarea")) {
        event.preventDefault();
      }
    });
  }

  const chooser = byId("chooser");
  chooser.onchange = () => {
    const files = [...chooser.files];
    if (chooser.webkitdirectory) arrived({ files: tidied(files) });
    else if (files.length) arrived({ files });
    chooser.value = "";
  };
  for (const each of document.querySelectorAll(".choose-file")) {
    each.onclick = () => {
      // Asked for pictures alone, a phone opens its gallery.
      chooser.accept = each.dataset.accept ?? "";
      chooser.webkitdirectory = "folder" in each.dataset;
      chooser.click();
    };
  }
  for (const each of document.querySelectorAll(".paste")) {
    each.onclick = () => clipboard().then(arrived, ({ message }) => toast(message, true));
  }
}

/** A phone has no key to paste with. */
async function clipboard() {
  const items = await navigator.clipboard?.read?.().catch(() => null);
  if (!items) throw new Error("The browser refused the clipboard. Choose a file, or use Import.");
  const blobOf = (kind) => {
    const item = items.find(({ types }) => types.some((type) => type.startsWith(kind)));
    return item?.getType(item.types.find((type) => type.startsWith(kind)));
  };
  const [picture, text] = [await blobOf("image/"), await (await blobOf("text/plain"))?.text()];
  if (picture && !isTable(text ?? "")) return { files: [new File([picture], "pasted", picture)] };
  if (text) return { text };
  throw new Error("The clipboard is empty. Copy a screenshot or a board first.");
}

const isTable = (text) => /[\n\t]/.test(text.trim());

/**
 * A spreadsheet offers a picture beside its rows of text. A file manager or a browser offers a
 * path or an address, which is one line, beside its file.
 */
function contentOf(transfer) {
  const text = transfer.getData("text");
  const isSheet = isTable(text) && transfer.files[0]?.type.startsWith("image/");
  if (transfer.files.length && !isSheet) return { files: filesOf(transfer) };
  return text ? { text } : null;
}

/** Only a field that could hold the text keeps it: a number is no place for a board. */
function isForField(target, text) {
  if (target.matches?.("[type=number]")) return /^\s*-?\d+\s*$/.test(text);
  return target.matches?.("textarea:not([readonly]), input:not([type])");
}
