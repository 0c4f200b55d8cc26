// Reads whatever arrives. If that fails, the dialogue opens with the reason and the ways to mend it.

import { linkIn } from "../address.js";
import { failureLines, remedyLines } from "../answers/failures.js";
import { Latest, post } from "../api.js";
import { addOptions, button, byId, element, isTouch, toast } from "../dom.js";
import { onArrivals } from "./arrivals.js";
import { Cropper } from "./cropper.js";

const LOST = "This game is lost. To judge it without hindsight, its mines are covered again here.";

const MOST_PROBED = 8; // files: more than this are a collection, whatever the first ones are
const MOST_OFFERED = 8;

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
  #source = null; // the file or the text that the settings are about
  #arrivals = 0;
  #readings = 0;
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
      this.#show();
    };
    byId("import-cancel").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => this.#imports.cancel();
    text.onbeforeinput = () => {
      if (text.value && text.selectionEnd - text.selectionStart === text.value.length) {
        this.#forgetSettings();
      }
    };
    this.#form.oninput = ({ target }) => {
      byId("import-error").replaceChildren();
      if (target !== text && target !== file) return;
      const isEdit = target === text && text.value && !this.#source?.name;
      if (this.#source && !isEdit) this.#forgetSettings();
      if (target === text) file.value = "";
      this.#source = file.files[0] ?? text.value;
      this.#cropper.show(file.files[0]);
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#import(this.#held);
    };
    onArrivals((content) => this.take(content));
  }

  /** Take `{text}` or `{files}`, from wherever they come. */
  async take({ text, files }) {
    const arrival = ++this.#arrivals;
    if (text) return this.#import({ text });
    if (!files.length) return toast("That folder holds no file.", true);
    if (await this.#areForCoach(files)) {
      this.#dialog.close();
      this.#open.coach(files);
    } else if (arrival === this.#arrivals) this.#import({ file: files[0] }, files);
  }

  /**
   * The position in a link, or nothing if the dialogue had to open. A caller that `canRetry` gets
   * the failure instead, if the solver could not be reached.
   */
  async readLink({ text, beyond }, canRetry) {
    this.#hold({ text, format: "native" });
    const answer = await this.#read();
    if (answer?.error && !(canRetry && answer.unreachable)) return this.#fail(answer);
    if (answer) this.#hold({});
    return answer?.position ? { ...answer.position, ...beyond } : answer;
  }

  get #held() {
    return Object.fromEntries(new FormData(this.#form));
  }

  /** The coach takes anything but pictures on its own screen, and elsewhere a heap with a replay. */
  async #areForCoach(files) {
    const others = files.filter(({ type }) => !type.startsWith("image/"));
    if (!byId("coach").hidden) return others.length > 0;
    if (files.length === 1 || others.length > MOST_PROBED) return files.length > 1;
    for (const file of others.filter(({ size }) => size <= this.#largest)) {
      const bytes = await file.arrayBuffer().catch(() => null);
      const answer = bytes && (await post("coach/read", bytes));
      if (answer?.games?.some(({ game }) => game)) return true;
    }
    return false;
  }

  /** The focus must not raise a phone's keyboard, nor scroll a picture out of view. */
  #show() {
    this.#dialog.showModal();
    if (isTouch()) byId("importer-title").focus();
    this.#dialog.scrollTop = 0;
  }

  /** They were about another file or text. */
  #forgetSettings() {
    for (const name of Object.keys(SETTINGS)) this.#fields[name].value = "";
  }

  /** Put these values in the dialogue's fields, and empty the others. */
  #hold({ file, ...values }) {
    const files = new DataTransfer();
    if (file?.name) files.items.add(file);
    this.#form.reset();
    this.#fields.file.files = files.files;
    for (const [name, value] of Object.entries(values)) this.#fields[name].value = value;
    this.#source = files.files[0] ?? values.text;
    this.#cropper.show(files.files[0]);
    byId("import-error").replaceChildren();
  }

  /** `heap` has every file that came together with this one. */
  async #import(values, heap = []) {
    const link = values.file?.name ? null : linkIn(values.text ?? "");
    this.#hold(link ? { ...values, text: link.text, format: "native" } : values);
    const [said, ...offers] = this.#others(values.file, heap);
    const answer = await this.#read();
    if (!answer) return;
    if (answer.error) return this.#fail(answer, said ? [element("p", "", said), ...offers] : []);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (said) toast(said, true);
    const note = [...(said ? [said, ...offers] : []), ...this.#note(answer)];
    this.#hold({});
    if (answer.game?.level) this.#open.play(answer.game);
    else if (answer.game) this.#open.review(answer.game, note);
    else this.#open.analyse({ ...answer.position, ...link?.beyond }, note, answer.exploded[0]);
  }

  /** That the rest of a `heap` was not read, and a button for each of them. */
  #others(file, heap) {
    if (heap.length < 2) return [];
    const offer = (each) => button(`Read ${each.name}`, () => this.#import({ file: each }, heap));
    const others = heap.filter((each) => each !== file).slice(0, MOST_OFFERED);
    return [
      `One board at a time: of ${heap.length} files, this is ${file.name}.`,
      ...others.map(offer),
    ];
  }

  /** What was read, and the ways to read it otherwise. */
  #note({ summary, remedies, lost }) {
    const held = this.#held;
    const again = button("Read it another way", () => {
      this.#hold(held);
      this.#show();
    });
    const uncover = button("Show the mines of the loss", () => this.#open.analyse(lost));
    const words = [summary, ...(lost ? [element("b", "", LOST), uncover] : [])];
    return [...words, ...remedyLines(remedies, this.#controls(held)), again];
  }

  async #read() {
    const reading = ++this.#readings;
    toast("Reading…");
    const answer = await this.#ask();
    if (reading === this.#readings) toast("");
    return answer;
  }

  /** Show a failure, with `more` lines under it. */
  #fail(failure, more = []) {
    const held = this.#held;
    const lines = failureLines(failure, this.#controls(held));
    if (held.box)
      lines.push(button("Use the whole picture", () => this.#import({ ...held, box: "" })));
    byId("import-error").replaceChildren(...lines, ...more);
    if (!this.#dialog.open) this.#show();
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
