// What the browser keeps across reloads. It may be full, or switched off.

export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`citegist.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** False if the value could not be kept. */
export function remember(name, value) {
  try {
    localStorage.setItem(`citegist.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
