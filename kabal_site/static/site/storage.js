/** One stored value. Where a browser refuses storage, it is simply not kept. @param {string} key @param {"localStorage" | "sessionStorage"} area */
export function kept(key, area = "localStorage") {
  return {
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    set(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {
        // See above.
      }
    },
  };
}
