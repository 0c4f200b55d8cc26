// The files of a drop, with those of its folders at any depth.

const call = (target, method) => new Promise((resolve, reject) => target[method](resolve, reject));

async function filesIn(entry) {
  if (entry.isFile) return [await call(entry, "file")];
  const [reader, files] = [entry.createReader(), []];
  // A folder is listed in batches.
  for (let batch; batch?.length !== 0; ) {
    batch = await call(reader, "readEntries");
    for (const each of batch) files.push(...(await filesIn(each).catch(() => [])));
  }
  return files;
}

/** A system's own files, such as .DS_Store, are left out of a folder. */
export const tidied = (files) =>
  files
    .filter(({ name }) => !name.startsWith("."))
    .sort((one, other) => one.name.localeCompare(other.name));

/** Call it during the event, after which `transfer` is emptied. */
export async function filesOf(transfer) {
  const open = (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry).then(tidied, () => file) : (file ?? []);
  };
  return (await Promise.all([...transfer.items].map(open))).flat();
}
