// The draft beside its suggestions, its findings and its abstract.

import { latest, post } from "../api.js";
import { confirmed, copy, download, filePicker, fill, h, menu, problem, toast } from "../dom.js";
import { recall, remember } from "../memory.js";
import { changes } from "../status.js";
import { clear, draft, draftChanges, isBibliography, open, save, sent } from "./draft.js";
import { textEditor } from "./editor.js";
import { draftedAbstract, findingList, spanOf } from "./findings.js";
import { insertion, styleFor, STYLES } from "./styles.js";
import { suggestionList } from "./suggestions.js";

const PAUSE_MS = 220;
const HINTS = {
  Suggestions:
    "Write a sentence, and papers to cite for it appear here with their evidence. Ctrl+Enter inserts the first.",
  Check:
    "Once there is a draft, this lists unknown keys, claims with no citation, and close papers that it does not cite.",
  Abstract: "Once there is a draft, its own best sentences appear here as a start for its abstract.",
};

export function writeView(root, parameters, signal) {
  const [tools, tabs, panel] = [
    h("div.tools"),
    h("div.tabs", { role: "tablist" }),
    h("div.panel", { role: "tabpanel" }),
  ];
  let tab = "Suggestions";
  let style = Object.hasOwn(STYLES, recall("style")) ? recall("style") : "text";
  const text = () => draft.files[draft.file];

  const editor = textEditor(
    (value, cursor) => {
      draft.files[draft.file] = value;
      Object.assign(draft, { cursor, isEdited: true });
      if (!save()) toast("The browser cannot keep this draft. Save it before you reload.");
      if (tab === "Suggestions") refresh(PAUSE_MS);
    },
    (cursor) => {
      draft.cursor = cursor;
      if (tab === "Suggestions") refresh(PAUSE_MS);
    },
  );

  const written = (work) => STYLES[style].write(work, text()) || toast("The library has no DOI for this paper.");
  const citing = {
    copy: (work) => written(work) && copy(written(work)),
    insert(work, at = editor.area.selectionEnd) {
      if (!written(work)) return;
      if (!STYLES[style].within) draft.inserted[work.id] = written(work);
      editor.insert(insertion(STYLES[style], work, text(), at));
    },
  };

  function visit(finding) {
    draft.file = finding.file;
    const [start, end] = spanOf(finding, text());
    showTools();
    editor.show(text(), start, end);
    return end;
  }

  async function answer() {
    if (!Object.values(draft.files).some((each) => each.trim())) return h("p.hint", null, HINTS[tab]);
    if (tab === "Check") return findingList((await post("draft/check", sent())).findings, citing, visit);
    if (tab === "Abstract") return draftedAbstract(await post("draft/abstract", sent()));
    const cursor = [...text().slice(0, draft.cursor)].length;
    return suggestionList(await post("draft/suggest", { ...sent(), file: draft.file, cursor }), citing);
  }

  const showAnswer = (content) => (fill(panel, content).ariaBusy = "false");
  const load = latest(answer, showAnswer, (error) => showAnswer(problem(error)));

  function refresh(delay) {
    panel.ariaBusy = "true";
    load(delay);
  }

  function showTab(name) {
    if (name !== tab) fill(panel, h("p.hint.working", null, "Reading the draft"));
    tab = name;
    for (const button of tabs.children) button.ariaSelected = `${button.textContent === tab}`;
    refresh();
  }

  const mayReplace = async () =>
    !(draft.isEdited && Object.values(draft.files).join("").trim()) ||
    confirmed("Replace the present draft?", "What you wrote here and have not saved will be lost.", "Replace");

  function showDraft() {
    save();
    showTools();
    editor.show(text(), draft.cursor);
    refresh();
  }

  function followOtherTab() {
    showTools();
    if (editor.area.value !== text()) editor.area.value = text();
  }

  async function openFiles(files) {
    if (!files.length || !(files.every(isBibliography) || (await mayReplace()))) return;
    try {
      await open(files);
    } catch (error) {
      return toast(error.message);
    }
    if (files.every(isBibliography)) toast(`Opened beside the draft: ${files.map((file) => file.name).join(", ")}.`);
    else
      remember(
        "style",
        (style = styleFor(files.find((file) => /\.docx$/i.test(file.name))?.name ?? draft.main) ?? style),
      );
    showDraft();
  }

  async function saveEntries(format, name) {
    try {
      const { keys, text: entries } = await post("draft/entries", sent(), { format });
      if (keys.length) download(name, entries);
      else toast("The draft cites no library paper that its bibliography lacks.");
    } catch (error) {
      toast(error.message);
    }
  }

  function saveText() {
    download(draft.file.split("/").pop() || "draft.txt", text());
  }

  function showTools() {
    const names = Object.fromEntries(Object.keys(draft.files).map((name) => [name, name]));
    const styles = Object.fromEntries(Object.entries(STYLES).map(([key, { name }]) => [key, name]));
    const chooseFile = (file) => showDraft(Object.assign(draft, { file, cursor: 0 }));
    fill(
      tools,
      h(
        "div.row",
        null,
        filePicker("Open draft", null, openFiles),
        h("button.quiet", { onclick: async () => (await mayReplace()) && showDraft(clear()) }, "New"),
        h("button.quiet", { onclick: saveText }, "Save"),
        Object.keys(names).length > 1 ? menu("File", names, draft.file, chooseFile) : h("span.muted", null, draft.file),
      ),
      h(
        "div.row",
        null,
        h(
          "label.muted",
          null,
          "Cite as ",
          menu("Cite as", styles, style, (chosen) => remember("style", (style = chosen))),
        ),
        h(
          "span.entries.muted",
          { title: "Download the entries that the draft cites and its bibliography lacks" },
          "Entries ",
          h(
            "button",
            {
              "aria-label": "Download lacking entries as BibTeX",
              onclick: () => saveEntries("bibtex", "citegist.bib"),
            },
            ".bib",
          ),
          h(
            "button",
            { "aria-label": "Download lacking entries as RIS", onclick: () => saveEntries("ris", "citegist.ris") },
            "RIS",
          ),
        ),
      ),
    );
  }

  fill(
    tabs,
    Object.keys(HINTS).map((name) => h("button", { role: "tab", onclick: () => showTab(name) }, name)),
  );
  fill(
    root,
    h("div.desk", null, tools, editor.element),
    h("aside.side", { "aria-label": "Help with the draft" }, tabs, panel),
  );
  editor.area.addEventListener("keydown", (event) => {
    // While the list is for an earlier text, its first paper is not the one that the user would get.
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || panel.ariaBusy === "true") return;
    if (tab === "Suggestions") panel.querySelector(".insert")?.click();
  });
  editor.area.addEventListener("blur", save);
  root.addEventListener("files", (event) => openFiles(event.detail));
  changes.addEventListener("revision", () => tab === "Suggestions" && load(PAUSE_MS), { signal });
  draftChanges.addEventListener("change", followOtherTab, { signal });
  showDraft();
  showTab(tab);
}
