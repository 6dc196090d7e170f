// What the browser remembers. Where storage is blocked or full, values last until the page is closed.
{
  const unsaved = new Map();

  function get(name) {
    if (unsaved.has(name)) return unsaved.get(name);
    try {
      return localStorage.getItem(`slopebook:${name}`);
    } catch {
      return null;
    }
  }

  function set(name, text) {
    try {
      localStorage.setItem(`slopebook:${name}`, text);
      unsaved.delete(name);
    } catch {
      unsaved.set(name, text);
    }
  }

  (globalThis.Slopebook ??= {}).memory = { get, set };
}
