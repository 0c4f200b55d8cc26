// The Watch screen: follows a game in a shared window, and gives away as much as is asked for.

import { showCard } from "../answers/cards.js";
import { remedyLines, showFailure } from "../answers/failures.js";
import { byId, fill } from "../dom.js";
import { solverSettings } from "../settings.js";
import { Camera, whyNeverShared, whyNotShared } from "./camera.js";
import { Float } from "./float.js";
import { Follower } from "./follower.js";
import { Mirror } from "./mirror.js";

export class WatchScreen {
  root = byId("watch");
  address = "#watch";
  #camera = new Camera();
  #mirror = new Mirror();
  // These are held, since they may float away from the document.
  #monitor = byId("monitor");
  #card = byId("told");
  #more = byId("more");
  #less = byId("less");
  #mines = byId("watched-mines");
  #float = new Float(byId("float"), this.#monitor, (event) => this.key(event));
  #follower = null;
  #told = null;
  #level = 0;
  #levels;

  constructor(options) {
    this.#levels = options.spoilers;
    byId("unshared").textContent = whyNeverShared();
    byId("share").onclick = () => this.#share();
    byId("unshare").onclick = () => this.#stop();
    this.#more.onclick = () => this.#spoil(1);
    this.#less.onclick = () => this.#spoil(-1);
    this.#mines.onchange = () => this.#follower?.refresh();
    byId("strategy").addEventListener("change", () => this.#follower?.refresh());
    this.#spoil(0);
  }

  enter() {
    this.root.ariaBusy = "false";
    this.root.classList.toggle("empty", !this.#camera.isOn);
    if (!this.#camera.isOn || this.#follower || this.root.hidden) return;
    this.#say("Looking for the board…");
    this.#monitor.focus({ preventScroll: true });
    this.#follower = new Follower(this.#camera, {
      settings: () => ({
        ...solverSettings(),
        level: this.#levels[this.#level][0],
        mines: this.#mines.valueAsNumber,
      }),
      answer: (...answer) => this.#show(...answer),
      stale: () => this.#told && this.#say("Looking again…"),
      failure: (answer) => {
        this.#clear();
        showFailure(this.#card, answer);
      },
    });
  }

  /** The other screens show boards that are not the game, so the watching waits. */
  leave() {
    this.#follower?.stop();
    this.#follower = null;
    this.#float.close();
    this.#clear();
  }

  key({ key, target, ctrlKey, metaKey }) {
    const steps = { " ": 1, b: -1 }[key.toLowerCase()];
    const isForButton = key === " " && target.matches(".setup button:not(#float)");
    if (!steps || !this.#follower || isForButton || ctrlKey || metaKey) return false;
    this.#spoil(steps);
    return true;
  }

  async #share() {
    byId("unshared").textContent = "";
    try {
      await this.#camera.start(() => this.#stop("The sharing has ended."));
    } catch (error) {
      byId("unshared").textContent = whyNotShared(error);
    }
    this.enter();
  }

  #stop(why = "") {
    byId("unshared").textContent = why;
    this.#camera.stop();
    this.leave();
    this.enter();
  }

  /** After the last level comes the first. */
  #spoil(steps) {
    const count = this.#levels.length;
    this.#level = Math.max(this.#level + steps, 0) % count;
    this.#more.textContent = `Show ${this.#levels[(this.#level + 1) % count][1]}`;
    this.#less.ariaDisabled = String(this.#level === 0);
    this.#follower?.refresh();
  }

  #show(told, picture, isFollowing) {
    if (picture) this.#mirror.show(picture, told);
    else if (isFollowing) this.#mirror.unmark();
    else this.#mirror.hide();
    if (told === this.#told) return;
    this.#told = told;
    byId("watched").textContent = told.status;
    showCard(this.#card, told.card);
    const mines = () => ["Give the total", () => this.#mines.focus()];
    this.#card.append(...remedyLines(told.remedies, { mines }));
  }

  #say(words) {
    this.#told = null;
    this.#mirror.unmark();
    fill(this.#card, "plain", words);
  }

  #clear() {
    this.#told = byId("watched").textContent = null;
    this.#mirror.hide();
  }
}
