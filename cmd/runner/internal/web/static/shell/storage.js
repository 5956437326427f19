// What the page remembers. A browser may forbid storage or hold junk in it, and the page works all the same.

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  return {
    /**
     * @template {string | number | boolean} T
     * @param {string} key
     * @param {T} fallback Returned unless a value of its type is stored.
     * @returns {T extends string ? string : T extends number ? number : boolean}
     */
    get(key, fallback) {
      /** @type {any} */
      let value;
      try {
        value = JSON.parse(window[area].getItem(`lyrebird.${key}`) ?? "null");
      } catch {
        value = null;
      }
      return typeof value === typeof fallback ? value : /** @type {any} */ (fallback);
    },

    /**
     * @param {string} key
     * @param {string | number | boolean} value
     * @returns {boolean} Whether the browser has kept it.
     */
    set(key, value) {
      try {
        window[area].setItem(`lyrebird.${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Shared by all tabs, and kept. */
export const preferences = store("localStorage");

/** Survives a reload, but is this tab's alone. */
export const tabMemory = store("sessionStorage");
