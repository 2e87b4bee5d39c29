// Files and folders dropped anywhere on the window.

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  // A folder is listed a hundred entries at a time.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) {
    for (const child of batch) files.push(...(await filesIn(child)));
  }
  return files;
}

export function acceptDrops(invitation, take) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const leave = () => delete document.body.dataset.drop;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.dataset.drop = invitation();
  });
  addEventListener("dragleave", (event) => event.relatedTarget || leave());
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    leave();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) =>
      item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile(),
    );
    take((await Promise.all(found)).flat());
  });
}
