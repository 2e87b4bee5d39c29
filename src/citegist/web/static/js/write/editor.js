// The text area, which keeps its own undo history and shows its cursor while the focus is in the side panel.

import { fill, h } from "../dom.js";

export function textEditor(changed, moved) {
  const placeholder =
    "Type or paste a passage. Suggestions follow the cursor.\n\nOr open a draft: Word, LaTeX, an Overleaf zip, Markdown or Typst.";
  const area = h("textarea", { "aria-label": "Your draft", placeholder });
  // An invisible copy of the text, which is the only way to learn where in a text area an offset is.
  const shadow = h("div.shadow", { "aria-hidden": "true" });

  function showCursor() {
    const { value, selectionStart: start, selectionEnd: end } = area;
    const cursor = h("span.cursor", null, value.slice(start, end));
    fill(shadow, value.slice(0, start), cursor, value.slice(end), "\n");
    shadow.scrollTop = area.scrollTop;
    return cursor;
  }

  let last;
  const notice = () => last !== area.selectionEnd && moved((last = area.selectionEnd));
  area.addEventListener("input", () => changed(area.value, (last = area.selectionEnd)));
  for (const name of ["selectionchange", "keyup", "pointerup"]) area.addEventListener(name, notice);
  area.addEventListener("blur", showCursor);
  area.addEventListener("focus", () => fill(shadow));
  area.addEventListener("scroll", () => (shadow.scrollTop = area.scrollTop));

  return {
    element: h("div.editor", null, shadow, area),
    area,
    show(text, start, end = start) {
      if (area.value !== text) area.value = text;
      area.setSelectionRange(start, end);
      const { offsetTop } = showCursor();
      area.focus({ preventScroll: true });
      fill(shadow);
      area.scrollTop = offsetTop - area.clientHeight / 3;
      moved((last = end));
    },
    insert({ at, text }) {
      area.focus();
      area.setSelectionRange(at, at);
      // Nothing newer than this command lets Ctrl+Z undo the change.
      if (!document.execCommand("insertText", false, text)) {
        area.setRangeText(text, at, at, "end");
        changed(area.value, area.selectionEnd);
      }
    },
  };
}
