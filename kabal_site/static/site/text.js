/** Texts in the page's language. Django's catalogue script provides the translations; English needs none. */

/** @typedef {Record<string, string | number>} Parts */

const catalogue = /** @type {any} */ (globalThis).django;

/** @param {string} text @param {Parts} parts */
const filled = (text, parts) => text.replace(/\{(\w+)\}/g, (_, name) => `${parts[name]}`);

/** @param {string} text @param {Parts} parts */
export function gettext(text, parts = {}) {
  return filled(catalogue?.gettext(text) ?? text, parts);
}

/** @param {string} one @param {string} many @param {number} count @param {Parts} parts */
export function ngettext(one, many, count, parts = { count }) {
  return filled(catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many), parts);
}
