// The Export dialogue.

import { Latest } from "../api.js";
import { addOptions, byId, save } from "../dom.js";
import { asRequest } from "../position.js";

export function setUpExport(options, currentPosition) {
  const exports = new Latest();
  const [format, text, note] = ["format", "text", "note"].map((name) => byId(`export-${name}`));
  let fileName;
  addOptions(format, options.write_formats);

  const show = ({ text: written = "", name, error, losses = "" }) => {
    text.value = written;
    fileName = name;
    note.textContent = error ?? losses;
    for (const id of ["export-copy", "export-save"]) byId(id).disabled = !written;
  };
  format.onchange = async () => {
    show({});
    const request = { ...asRequest(currentPosition()), to: format.value };
    const answer = await exports.ask("export", request);
    if (answer) show(answer);
  };
  byId("export").onclick = () => {
    if (currentPosition().level) format.value = "graph"; // no other can hold it
    format.onchange();
    byId("exporter").showModal();
  };

  const copy = async (what) => {
    note.textContent = await navigator.clipboard.writeText(what).then(
      () => "Copied.",
      () => "The browser refused the clipboard: select the text and copy it.",
    );
  };
  byId("export-copy").onclick = () => copy(text.value);
  byId("export-link").onclick = () => {
    if (currentPosition().level) note.textContent = "A level has no link: share its file.";
    else copy(location.href);
  };
  byId("export-save").onclick = () =>
    save(`data:text/plain;charset=utf-8,${encodeURIComponent(text.value)}`, fileName);
}
