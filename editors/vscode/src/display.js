"use strict";

/** Adapts the server's answers to how VS Code lays them out. */
const middleware = {
  /** VS Code gives plain text no-break spaces, and then ends its lines in the middle of words. */
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    for (const content of hover?.contents ?? []) {
      content.value = content.value.replaceAll("&nbsp;", " ");
    }
    return hover;
  },

  /** The row and the documentation both name the paper. A third time would push the evidence out of its pane. */
  async provideCompletionItem(document, position, context, token, next) {
    const list = await next(document, position, context, token);
    for (const item of list?.items ?? []) {
      item.detail = undefined;
    }
    return list;
  },
};

module.exports = { middleware };
