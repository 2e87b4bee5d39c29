// Following the library's state, and sending it files. `changes` fires "status" often and "revision" on a change.

import { get, upload } from "./api.js";

const BUSY_MS = 400;
const IDLE_MS = 2500;

export const changes = new EventTarget();
export const status = {
  papers: null,
  waiting: 0,
  progress: null,
  failures: [],
  sending: 0,
  refused: [],
  isLost: false,
};

let timer;

export async function poll() {
  const before = status.revision;
  Object.assign(
    status,
    await get("status").then(
      (now) => ({ ...now, isLost: false }),
      () => ({ isLost: true }),
    ),
  );
  changes.dispatchEvent(new Event("status"));
  if (before !== undefined && before !== status.revision) changes.dispatchEvent(new Event("revision"));
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, activity() ? BUSY_MS : IDLE_MS);
}

/** What is being imported, in words, or nothing. */
export function activity() {
  const { progress, sending, waiting, isLost } = status;
  if (isLost) return "";
  if (progress)
    return `${progress.task}: ${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")}`;
  return sending + waiting ? `Adding ${sending + waiting} ${sending + waiting === 1 ? "file" : "files"}…` : "";
}

export async function addFiles(files) {
  status.sending += files.length;
  status.refused = [];
  poll();
  for (const file of files) {
    await upload("papers", file).then(
      () => (status.waiting += 1),
      (error) => status.refused.push(error.message),
    );
    status.sending -= 1;
  }
  poll();
}

document.addEventListener("visibilitychange", () => document.hidden || poll());
