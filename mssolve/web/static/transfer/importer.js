// Reads whatever arrives. If that fails, the dialogue opens with the reason and the ways to mend it.

import { linkIn } from "../address.js";
import { failureLines, remedyLines } from "../answers/failures.js";
import { Latest } from "../api.js";
import { addOptions, button, byId, element } from "../dom.js";
import { onArrivals } from "./arrivals.js";
import { Cropper } from "./cropper.js";

const LOST = "This game is lost. To judge it without hindsight, its mines are covered again here.";

const integers = (text) => text.match(/\d+/g)?.map(Number);

// The settings of a reading: how each is named on a button, and read from its field.
const SETTINGS = {
  format: ["format", String],
  symbols: ["symbols", String],
  shape: ["shape", String],
  pick: ["board number", Number],
  mines: ["total", Number],
  mines_left: ["mines left", Number],
  box: ["grid box", integers],
  size: ["size", integers],
};

export class Importer {
  #imports = new Latest();
  #dialog = byId("importer");
  #form = byId("import-form");
  #fields = this.#form.elements;
  #cropper = new Cropper(this.#fields.box);
  #largest;
  #open;

  /** `open` leads to the screens: Analyse, Play for a level, Review for a replay, Coach for many. */
  constructor(options, open) {
    this.#largest = options.max_file_bytes;
    this.#open = open;
    const { text, file, format } = this.#fields;
    addOptions(format, options.read_formats);
    addOptions(this.#fields.shape, options.shapes);
    byId("import").onclick = () => {
      if (!text.value) this.#hold({}); // text that has yet to be read may have taken long to type
      this.#dialog.showModal();
    };
    byId("import-cancel").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#imports.cancel();
    this.#form.oninput = ({ target }) => {
      if (target === text) file.value = "";
      if (target === text || target === file) this.#cropper.show(file.files[0]);
      byId("import-error").replaceChildren();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#import(this.#held);
    };
    onArrivals(({ text, files = [] }) => {
      const isForCoach = files.length > (byId("coach").hidden ? 1 : 0);
      if (isForCoach && !files.every(({ type }) => type.startsWith("image/"))) {
        this.#dialog.close();
        open.coach(files);
      } else this.#import(text ? { text } : { file: files[0] });
    });
  }

  /** The position in a link, or nothing if the dialogue had to open. */
  async readLink({ text, beyond }) {
    this.#hold({ text, format: "native" });
    const answer = await this.#read();
    if (answer) this.#hold({});
    return answer && { ...answer.position, ...beyond };
  }

  get #held() {
    return Object.fromEntries(new FormData(this.#form));
  }

  /** Put these values in the dialogue's fields, and empty the others. */
  #hold({ file, ...values }) {
    const files = new DataTransfer();
    if (file?.name) files.items.add(file);
    this.#form.reset();
    this.#fields.file.files = files.files;
    for (const [name, value] of Object.entries(values)) this.#fields[name].value = value;
    this.#cropper.show(files.files[0]);
    byId("import-error").replaceChildren();
  }

  async #import(values) {
    const link = values.file?.name ? null : linkIn(values.text ?? "");
    this.#hold(link ? { ...values, text: link.text, format: "native" } : values);
    const answer = await this.#read();
    if (!answer) return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const note = this.#note(answer);
    this.#hold({});
    if (answer.game?.level) this.#open.play(answer.game);
    else if (answer.game) this.#open.review(answer.game, note);
    else this.#open.analyse({ ...answer.position, ...link?.beyond }, note, answer.exploded[0]);
  }

  /** What was read, and the ways to read it otherwise. */
  #note({ summary, remedies, lost }) {
    const held = this.#held;
    const again = button("Read it another way", () => {
      this.#hold(held);
      this.#dialog.showModal();
    });
    const uncover = button("Show the mines of the loss", () => this.#open.analyse(lost));
    const words = [summary, ...(lost ? [element("b", "", LOST), uncover] : [])];
    return [...words, ...remedyLines(remedies, this.#controls(held)), again];
  }

  async #read() {
    byId("reading").textContent = "Reading…";
    const answer = await this.#ask();
    byId("reading").textContent = "";
    if (!answer?.error) return answer;
    byId("import-error").replaceChildren(...failureLines(answer, this.#controls(this.#held)));
    if (!this.#dialog.open) this.#dialog.showModal();
    byId("import-error").scrollIntoView({ block: "nearest" });
  }

  /** A remedy with a value is tried at a click. One without leads to its field. */
  #controls(held) {
    const control = (name, label) => (value) => {
      if (value === null) return [`Give the ${label}`, () => this.#fields[name].focus()];
      return [`Use ${label} ${value}`, () => this.#import({ ...held, [name]: value })];
    };
    const entries = Object.entries(SETTINGS).map(([name, [label]]) => [name, control(name, label)]);
    return Object.fromEntries(entries);
  }

  async #ask() {
    const blob = this.#fields.file.files[0] ?? new Blob([this.#fields.text.value]);
    if (blob.size > this.#largest) {
      return { error: `The page imports at most ${this.#largest.toLocaleString("en")} bytes.` };
    }
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (!bytes) return { error: "That cannot be read as a file. Is it a folder?" };
    const given = Object.entries(SETTINGS)
      .filter(([name]) => this.#fields[name].value !== "")
      .map(([name, [, read]]) => [name, read(this.#fields[name].value)]);
    const query = new URLSearchParams({ fields: JSON.stringify(Object.fromEntries(given)) });
    return this.#imports.ask(`import?${query}`, bytes);
  }
}
