// How a question reaches the solver: over HTTP. The site has another file in place of this one.

const SILENCE = "The server does not answer. Start mssolve serve again: your work is kept.";

/** The parts of the answer to `body`, in batches as they come. A failure is the last part. */
export async function* batches(route, body, signal) {
  try {
    const response = await fetch(`private/${route}`, { method: "POST", body, signal });
    if (!response.ok) return yield [await response.json()];
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      if (lines.length) yield lines.map((line) => JSON.parse(line));
    }
  } catch {
    yield [{ error: SILENCE, unreachable: true }];
  }
}
