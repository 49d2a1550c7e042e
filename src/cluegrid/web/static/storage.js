// What outlives the page: records in the browser's storage, each with the version of its format.
const PREFIX = "cluegrid.";

export function load(name, version = 1) {
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + name));
    return saved?.version === version ? saved : {};
  } catch {
    return {};
  }
}

// False if the browser has no room, or forbids it.
export function save(name, state, version = 1) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ ...state, version }));
    return true;
  } catch {
    return false;
  }
}

export function forget(name) {
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // then nothing was stored
  }
}

export function namesUnder(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// Calls `then` when another tab changes the record.
export const watch = (name, then, signal) => addEventListener("storage", ({ key }) => key === PREFIX + name && then(), { signal });
