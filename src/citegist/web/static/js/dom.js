// Building the page. Strings only ever become text nodes, so nothing in a paper can act as markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `h("p.muted", {title}, ...children)`. Children may be nested lists, and empty ones are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = build(document.createElement(tag), attributes, children);
  if (classes.length) element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** A menu of `{value: label}`. */
export function menu(label, options, chosen, choose) {
  const items = Object.entries(options).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("select", { "aria-label": label, onchange: (event) => choose(event.target.value) }, items);
}

export function filePicker(label, accept, take) {
  const input = h("input", { type: "file", multiple: true, hidden: true, accept });
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = "";
  });
  return h("span.picker", null, h("button", { onclick: () => input.click() }, label), input);
}

export const blank = (title, ...rest) => h("div.blank", null, h("h1", null, title), rest);
export const problem = (error) => h("p.problem", { role: "alert" }, error.message ?? error);

let toastTimer;
export function toast(message) {
  const element = fill(document.getElementById("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 2500 + 40 * message.length);
}

export function copy(text, what = text) {
  navigator.clipboard.writeText(text).then(
    () => toast(`Copied ${what}`),
    () => toast("The browser did not allow copying."),
  );
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Asks in a dialog, and resolves to whether the user agreed. */
export function confirmed(question, detail, action) {
  const button = (selector, value, text) => h(selector, { onclick: () => dialog.close(value) }, text);
  const buttons = h("div.row", null, button("button", "", "Cancel"), button("button.primary", "yes", action));
  const dialog = h("dialog", { "aria-label": question }, h("h2", null, question), h("p.muted", null, detail), buttons);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
