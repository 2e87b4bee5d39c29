// The draft that is being written, kept in the browser at every change.

import { upload } from "../api.js";
import { recall, remember } from "../memory.js";

// `inserted` holds the text of each citation that has no key, by id, since only that shows what the draft cites.
const EMPTY = {
  token: null,
  main: "",
  file: "",
  files: { "": "" },
  cited: [],
  inserted: {},
  cursor: 0,
  isEdited: false,
};
const OPENED = /\.(tex|ltx|latex|md|markdown|qmd|rmd|typ|txt|docx|zip|bib|bbl|sty)$/i;

export const draft = { ...structuredClone(EMPTY), ...recall("draft") };

export const draftChanges = new EventTarget();

// Otherwise a second tab would overwrite the newer text with its own.
addEventListener("storage", (event) => {
  if (!event.key?.endsWith(".draft")) return;
  Object.assign(draft, recall("draft"));
  draftChanges.dispatchEvent(new Event("change"));
});

export const save = () => remember("draft", draft);
export const clear = () => Object.assign(draft, structuredClone(EMPTY));
export const isBibliography = (file) => /\.(bib|bbl)$/i.test(file.name);

/** The draft as the server takes it. */
export function sent() {
  const files = Object.fromEntries(Object.entries(draft.files).map(([name, text]) => [name, text.toWellFormed()]));
  const isStillThere = (id) => Object.values(files).some((text) => text.includes(draft.inserted[id]));
  return {
    token: draft.token,
    main: draft.main,
    files,
    cited: draft.cited,
    inserted: Object.keys(draft.inserted).filter(isStillThere),
  };
}

/** A bibliography by itself joins the present draft. Anything else replaces it. */
export async function open(files) {
  const joins = files.every(isBibliography);
  // A folder also holds figures. Where nothing can be opened, the server says why.
  const wanted = files.some((file) => OPENED.test(file.name)) ? files.filter((file) => OPENED.test(file.name)) : files;
  let opened = { token: joins ? draft.token : null };
  const cited = [];
  for (const file of wanted) {
    opened = await upload("drafts", file, { token: opened.token });
    cited.push(...opened.cited);
  }
  if (joins || !opened.main) return Object.assign(draft, { token: opened.token });
  // A text area has no other line ends, and the cursor's offset must mean the same on both sides.
  const texts = Object.entries(opened.files).map(([name, text]) => [name, text.replace(/\r\n?/g, "\n")]);
  return Object.assign(clear(), {
    token: opened.token,
    main: opened.main,
    file: opened.main,
    files: Object.fromEntries(texts),
    cited,
  });
}
