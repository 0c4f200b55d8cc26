// Boards in and out: paste, drop, and the two dialogues.

import { textInAddress } from "./address.js";
import { Latest } from "./api.js";
import { addOptions, byId, isTyping } from "./dom.js";
import { asRequest } from "./position.js";
import { sentence } from "./words.js";

const EXTENSIONS = { mine: "mine", java: "mine", metasweeper: "board" };

export class Importer {
  #imports = new Latest();
  #dialog = byId("importer");
  #text = byId("import-text");
  #file = byId("import-file");
  #largest;
  #loaded;

  /** Calls `loaded({lines, mines, summary})`. */
  constructor(options, loaded) {
    this.#largest = options.max_file_bytes;
    this.#loaded = loaded;
    addOptions(byId("import-format"), options.read_formats);
    byId("import").onclick = () => {
      this.#reset();
      this.#dialog.showModal();
    };
    byId("import-confirm").onclick = () => this.#read();
    this.#text.oninput = () => {
      this.#file.value = "";
    };
    document.addEventListener(
      "paste",
      (event) => isTyping(event) || this.#receive(event, event.clipboardData),
    );
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
  }

  /** Read `text`. If that fails, the dialogue opens with the text and the reason. */
  readText(text, format = "") {
    this.#reset(text, format);
    return this.#read();
  }

  #reset(text = "", format = "") {
    this.#text.value = text;
    this.#file.value = "";
    byId("import-format").value = format;
    byId("import-mines").value = "";
    byId("import-error").textContent = "";
  }

  #receive(event, transfer) {
    const text = transfer.getData("text");
    if (!text && !transfer.files.length) return;
    event.preventDefault();
    this.#reset(text);
    // A spreadsheet offers a picture beside its text, and a file manager a path beside its file.
    if (transfer.files.length && !(text && transfer.files[0].type.startsWith("image/"))) {
      this.#text.value = "";
      this.#file.files = transfer.files;
    }
    this.#read();
  }

  async #read() {
    const linked = this.#file.files.length ? null : textInAddress(this.#text.value);
    if (linked !== null) {
      this.#text.value = linked;
      byId("import-format").value = "native";
    }
    const answer = await this.#ask(this.#file.files[0] ?? new Blob([this.#text.value]));
    if (!answer) return;
    byId("import-error").textContent = sentence(answer.error ?? "");
    if (answer.error) return this.#dialog.open || this.#dialog.showModal();
    this.#dialog.close();
    this.#loaded(answer);
  }

  async #ask(blob) {
    if (blob.size > this.#largest) {
      return { error: `The page imports at most ${this.#largest.toLocaleString("en")} bytes.` };
    }
    const buffer = await blob.arrayBuffer().catch(() => null);
    if (!buffer) return { error: "That cannot be read as a file. Is it a folder?" };
    const mines = byId("import-mines").value;
    return this.#imports.ask("private/import", {
      base64: btoa(
        Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""),
      ),
      format: byId("import-format").value || null,
      mines: mines === "" ? null : Number(mines),
    });
  }
}

export function setUpExport(options, currentPosition) {
  const exports = new Latest();
  const [format, text, note] = ["format", "text", "note"].map((name) => byId(`export-${name}`));
  addOptions(format, options.write_formats);

  format.onchange = async () => {
    const request = { ...asRequest(currentPosition()), to: format.value };
    const answer = await exports.ask("private/export", request);
    if (!answer) return;
    text.value = answer.text ?? "";
    note.textContent = (answer.losses ?? [answer.error]).map(sentence).join(" ");
  };
  byId("export").onclick = async () => {
    await format.onchange();
    byId("exporter").showModal();
  };

  const copy = async (what) => {
    note.textContent = await navigator.clipboard.writeText(what).then(
      () => "Copied.",
      () => "The browser refused the clipboard: select the text and copy it.",
    );
  };
  byId("export-copy").onclick = () => copy(text.value);
  byId("export-link").onclick = () => copy(location.href);
  byId("export-save").onclick = () => {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text.value)}`;
    const download = `board.${EXTENSIONS[format.value] ?? "txt"}`;
    Object.assign(document.createElement("a"), { href, download }).click();
  };
}
