// Fetches the packs that hold Python and its libraries. They are compressed whatever the server does.

import { PACKS } from "./build.js";
import { countBytes } from "./status.js";

const NOT_FETCHED =
  "A part of the solver could not be fetched. Check the connection and try again, or reload the page.";

export async function download(name) {
  const { file, bytes } = PACKS[name];
  const tally = countBytes(bytes);
  const counter = new TransformStream({
    transform(chunk, onward) {
      tally.add(chunk.length);
      onward.enqueue(chunk);
    },
  });
  try {
    // A pack's name changes with its contents, so any copy will do.
    const { body } = await fetch(new URL(file, import.meta.url), { cache: "force-cache" });
    const plain = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(plain).arrayBuffer();
  } catch {
    // The copy may be what is wrong.
    fetch(new URL(file, import.meta.url), { cache: "reload" }).catch(() => {});
    throw new Error(NOT_FETCHED);
  } finally {
    tally.end();
  }
}
