// The Coach screen: a report on the replays that were given and the games that were played here.

import { showCard } from "../answers/cards.js";
import { offerRetry } from "../answers/failures.js";
import { Latest } from "../api.js";
import { button, byId, element, fill } from "../dom.js";
import { dateOf } from "../play/games.js";
import { remember } from "../settings.js";
import { keep } from "../store.js";
import { Shelf } from "./shelf.js";

export class CoachScreen {
  root = byId("coach");
  address = "#coach";
  #line = new Latest();
  #games = null; // that the report is about, by name
  #failures = [];
  #shelf;
  #open;
  #played;

  /** `open` leads to the other screens. `played()` gives the games that were finished in Play. */
  constructor(options, open, played) {
    this.#shelf = new Shelf(options);
    this.#open = open;
    this.#played = played;
    remember("with-played");
    byId("with-played").onchange = () => this.enter();
    byId("practise").onclick = () => open.drill();
    byId("forget-replays").onclick = () => {
      this.#shelf.forget();
      this.#failures = [];
      keep("weaknesses", []);
      this.enter();
    };
  }

  async load(files) {
    const progress = (done) => this.#say(`Reading file ${done + 1} of ${files.length}…`);
    this.#failures = await this.#shelf.add(files, progress);
    this.#games = null;
    this.enter();
  }

  enter() {
    const games = this.#chosen();
    const count = Object.keys(games).length;
    byId("forget-replays").disabled = !this.#shelf.entries.length;
    this.root.ariaBusy = "false";
    if (count && JSON.stringify(games) === JSON.stringify(this.#games)) return;
    this.#games = games;
    this.#line.cancel();
    this.#show({});
    byId("uncoached").hidden = count > 0;
    const failures = [...this.#failures];
    listLeftOut(failures);
    if (!count) return;
    this.#line.follow("coach", { games }, (parts) => {
      failures.push(...parts.map(({ failure }) => failure).filter(Boolean));
      listLeftOut(failures);
      const last = parts.at(-1);
      if (last.done) this.#say(`Studied ${last.done} of ${count} games…`);
      else if (last.cards) this.#show(last);
      else if (last.error) this.#fail(last);
    });
  }

  key() {
    return false;
  }

  /** Oldest first. Two files may have one name, and a name that is a number would jump the queue. */
  #chosen() {
    const played = byId("with-played").checked ? this.#played() : [];
    const named = (each) => ({
      ...each,
      name: `Your game of ${dateOf(each).replaceAll("/", ".")}`,
    });
    const all = [...this.#shelf.entries, ...played.map(named)];
    const time = ({ at, played = at }) => played;
    const games = {};
    for (const { name, game } of all.sort((one, other) => time(one) - time(other))) {
      let unique = /^\d+$/.test(name) ? `File ${name}` : name;
      for (let copy = 2; unique in games; copy++) unique = `${name} (${copy})`;
      games[unique] = game;
    }
    return games;
  }

  #show({ cards = [], patterns, plot, weaknesses }) {
    const { unkept } = this.#shelf;
    this.#say(unkept ? `A reload will forget the oldest ${unkept}: storage is small.` : "");
    const placed = (card) => {
      const section = element("section", "card");
      showCard(section, card, (action) => this.#act(action));
      return section;
    };
    byId("findings").replaceChildren(...cards.map(placed));
    byId("trend").hidden = !plot;
    if (plot) byId("trend").src = plot;
    byId("patterns").hidden = true;
    if (patterns) showCard(byId("patterns"), patterns);
    if (weaknesses) keep("weaknesses", weaknesses);
  }

  #fail(failure) {
    this.#show({});
    this.#games = null;
    offerRetry(byId("findings").appendChild(element("section", "card")), failure, () =>
      this.enter(),
    );
  }

  #act({ pattern, file, move }) {
    if (pattern) return this.#open.drill(pattern);
    const back = button("Back to the coach", () => this.#open.coach());
    this.#open.review(this.#games[file], [file, back], move);
  }

  #say(words) {
    byId("coached").textContent = words;
  }
}

function listLeftOut(failures) {
  const line = ([name, cause]) => element("p", "", element("b", "", `${name}: `), cause);
  fill(byId("left-out"), "bad", "Left out", ...failures.map(line));
  byId("left-out").hidden = !failures.length;
}
