// Start-up: the screens, the ways between them, and the address that chooses one.

import { linkIn, setAddress } from "./address.js";
import { AnalyseScreen } from "./analyse/screen.js";
import { offerRetry, showFailure } from "./answers/failures.js";
import { post } from "./api.js";
import { DrillScreen } from "./coach/drill.js";
import { CoachScreen } from "./coach/screen.js";
import { byId, fill, ownsKey, press } from "./dom.js";
import { PlayScreen } from "./play/screen.js";
import { closePopovers, setUpPopovers } from "./popovers.js";
import { ReviewScreen } from "./review/screen.js";
import { setUpDisplay, setUpSolver } from "./settings.js";
import { setUpExport } from "./transfer/exporter.js";
import { Importer } from "./transfer/importer.js";
import { WatchScreen } from "./watch/screen.js";

function start(options) {
  setUpSolver(options);
  setUpPopovers();
  const opener =
    (screen) =>
    (thing, ...details) => {
      if (thing) screen().load(thing, ...details);
      show(screen());
    };
  const open = {
    analyse: opener(() => analyse),
    play: opener(() => play),
    review: opener(() => review),
    coach: opener(() => coach),
    drill: opener(() => drill),
  };
  const analyse = new AnalyseScreen(options);
  const play = new PlayScreen(options, open);
  const review = new ReviewScreen(open, () => play.finished[0]?.game);
  const coach = new CoachScreen(options, open, () => play.finished);
  const drill = new DrillScreen(options);
  const tabs = [analyse, new WatchScreen(options), play, review, coach];
  const screens = [...tabs, drill];
  const importer = new Importer(options, open);
  let active = null;
  let isOpeningLink = false; // with no screen yet, and the board only in the address

  /** Going to another screen is a step that Back retraces, unless the address led there. */
  function show(screen, isStep = screen !== active) {
    if (screen !== active) active?.leave?.();
    active = screen;
    closePopovers();
    for (const each of screens) each.root.hidden = each !== screen;
    for (const { root } of tabs) {
      press(byId(`to-${root.id}`), root.id === (screen.tab ?? screen.root.id));
    }
    setAddress(screen.address, isStep);
    screen.enter();
    byId("start").hidden = true;
    isOpeningLink = false;
  }

  async function follow() {
    const { hash, href } = location;
    const named = screens.find((screen) => screen.address === hash);
    const link = named ? null : linkIn(href);
    isOpeningLink = Boolean(link && !active);
    if (isOpeningLink) fill(byId("start"), "plain", "Opening the board in this link…");
    const linked = link && (await importer.readLink(link, isOpeningLink));
    if (location.hash !== hash) return;
    if (linked?.unreachable) return offerRetry(byId("start"), linked, follow);
    if (linked) analyse.load(linked);
    show(named ?? analyse, false);
  }

  setUpExport(options, () => analyse.position);
  for (const screen of tabs) {
    byId(`to-${screen.root.id}`).onclick = () => {
      if (screen !== analyse || !isOpeningLink) show(screen);
    };
  }
  window.addEventListener("hashchange", follow);
  document.addEventListener("keydown", (event) => {
    if (!ownsKey(event) && active?.key(event)) event.preventDefault();
  });
  follow();
}

setUpDisplay();
const options = await post("options");
if (options.error) showFailure(byId("start"), options);
else start(options);
