// The replays that were given to the coach, oldest first. Each is `{name, at, game}`.

import { post } from "../api.js";
import { keep, recall, recallShared } from "../store.js";

const MOST_KEPT = 1_000_000; // characters: storage is small, and holds other work too

const entriesIn = (saved) =>
  Array.isArray(saved) ? saved.filter((each) => each?.game?.moves) : [];

const identity = ({ game }) => `${game.rows} ${game.cols} ${game.mines} ${game.moves}`;

export class Shelf {
  entries = entriesIn(recall("coached"));
  unkept = 0; // how many will not outlast a reload
  #largest;

  constructor(options) {
    this.#largest = options.max_file_bytes;
  }

  /** Resolves to a `[name, cause]` for each game that was not read. Calls `progress(done)`. */
  async add(files, progress) {
    const [added, failures] = [[], []];
    for (const [done, file] of files.entries()) {
      progress(done);
      const answer = await this.#read(file);
      const games = answer.games ?? [answer];
      for (const [at, { game, error }] of games.entries()) {
        const name = games.length > 1 ? `${file.name} #${at + 1}` : file.name;
        if (error) failures.push([name, error]);
        else added.push({ name, at: file.lastModified, game });
      }
    }
    const all = [...this.entries, ...entriesIn(recallShared("coached")), ...added];
    this.#hold([...new Map(all.map((each) => [identity(each), each])).values()]);
    return failures;
  }

  forget() {
    this.#hold([]);
  }

  async #read(file) {
    if (file.size > this.#largest) return { error: "It is too large for a replay." };
    const bytes = await file.arrayBuffer().catch(() => null);
    return bytes ? post("coach/read", bytes) : { error: "It is no file. Is it a folder?" };
  }

  #hold(entries) {
    this.entries = entries.sort((one, other) => one.at - other.at);
    let size = 0;
    const isTooOld = (entry) => {
      size += JSON.stringify(entry).length;
      return size > MOST_KEPT;
    };
    this.unkept = entries.findLastIndex(isTooOld) + 1;
    keep("coached", entries.slice(this.unkept));
  }
}
