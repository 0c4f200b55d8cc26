// Start-up: the display settings, the two screens, and the address that chooses between them.

import { PLAY, setAddress, textInAddress } from "./address.js";
import { AnalyseScreen } from "./analyse.js";
import { post } from "./api.js";
import { byId, isTyping, press } from "./dom.js";
import { PlayScreen } from "./play.js";
import { Importer, setUpExport } from "./transfer.js";
import { sentence } from "./words.js";

function remember(id, property, setting) {
  const control = byId(id);
  const apply = () => {
    document.documentElement.dataset[setting] = control[property];
  };
  control[property] = JSON.parse(localStorage.getItem(id)) ?? control[property];
  control.onchange = () => {
    localStorage.setItem(id, JSON.stringify(control[property]));
    apply();
  };
  apply();
}

function start(options) {
  const analyse = new AnalyseScreen(options);
  const play = new PlayScreen(options, load);
  const importer = new Importer(options, load);
  let active = analyse;

  function show(screen) {
    active = screen;
    for (const each of [analyse, play]) {
      each.root.hidden = each !== screen;
      press(byId(`to-${each.root.id}`), each === screen);
    }
    screen.enter();
    setAddress(screen.address);
  }

  function load(position) {
    analyse.load(position);
    show(analyse);
    byId("source").textContent = sentence(position.summary ?? "");
  }

  async function follow() {
    const text = textInAddress(location.href);
    if (text !== null) await importer.readText(text, "native");
    if (text === null || analyse.root.hidden) show(location.hash === PLAY ? play : analyse);
  }

  setUpExport(options, () => analyse.position);
  byId("to-analyse").onclick = () => show(analyse);
  byId("to-play").onclick = () => show(play);
  window.addEventListener("hashchange", follow);
  document.addEventListener("keydown", (event) => {
    const isTheirs = isTyping(event) || event.target.matches("select") || event.altKey;
    if (!isTheirs && active.key(event)) event.preventDefault();
  });
  follow();
}

remember("theme", "value", "theme");
remember("colour-blind", "checked", "colourBlind");
const options = await post("private/options");
if (options.error) byId("failure").textContent = options.error;
else start(options);
