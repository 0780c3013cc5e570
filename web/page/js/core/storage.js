// State that survives a reload. Storage may be full, damaged or turned off, and the page works anyway.
//
// The 1 in each key is the version of its form, which tests/storage.spec.js pins. A form may gain
// fields. Any other change needs a new key, and code that still reads the old one.

/** @typedef {"tab" | "browser"} Lifetime */

/** @param {Lifetime} lifetime */
const storage = (lifetime) => (lifetime === "tab" ? sessionStorage : localStorage);

/**
 * @param {Lifetime} lifetime
 * @param {string} name
 * @returns {any}
 */
export function readStored(lifetime, name) {
  try {
    return JSON.parse(storage(lifetime).getItem(`narabe.1.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Lifetime} lifetime
 * @param {string} name
 * @param {unknown} value
 */
export function store(lifetime, name, value) {
  try {
    storage(lifetime).setItem(`narabe.1.${name}`, JSON.stringify(value));
  } catch {
    // The session saves the games as well.
  }
}

/**
 * @param {Lifetime} lifetime
 * @param {string} name
 */
export function forget(lifetime, name) {
  if (readStored(lifetime, name) !== null) storage(lifetime).removeItem(`narabe.1.${name}`);
}

export const preferences = {
  language: "",
  theme: "auto",
  sound: true,
  coordinates: true,
  numbers: false,
  confirmTaps: true,
  zoom: 1,
};
const stored = readStored("browser", "preferences");
for (const [name, usual] of Object.entries(preferences)) {
  if (typeof stored?.[name] === typeof usual) Object.assign(preferences, { [name]: stored[name] });
}

/** @param {Partial<typeof preferences>} change */
export function setPreferences(change) {
  store("browser", "preferences", Object.assign(preferences, change));
}

export const applyTheme = () => void (document.documentElement.dataset.theme = preferences.theme);
