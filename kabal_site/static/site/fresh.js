/**
 * Keeps a page's parts up to date over one socket. `portal/fresh/socket.py` describes the frames.
 *
 * A part that is HTML goes into the element with its `data-part`, which may stand in another part.
 * One that is data goes into `data`. The document gets a `refreshed` event after either.
 */
import { Connection } from "./connection.js";

const IN_USE = ":active, [aria-busy], dialog[open], :is(input, select):focus";
const FOCUSABLE = "a, button, input, select";
const TRY_AGAIN = 500;

const { content: address, dataset } = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=fresh]"));

/** @type {Map<string, any>} */ export const data = new Map();
/** @type {Map<string, HTMLElement>} */ const slots = new Map();
/** @type {Map<string, string>} */ const digests = new Map();
/** HTML whose element is in use, or is yet to come. @type {Map<string, string>} */
const waiting = new Map();
let timer = 0;

/** The parts within a new one keep their elements, since only what differs is sent. @param {ParentNode} root */
function adopt(root) {
  for (const slot of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-part]"))) {
    const { part = "", digest } = slot.dataset;
    const known = slots.get(part);
    if (known) slot.replaceWith(known);
    else slots.set(part, slot);
    if (digest) digests.set(part, digest);
  }
  for (const row of root.querySelectorAll(`[data-player="${dataset.viewer}"]`)) row.classList.add("mine");
}

/** @param {HTMLElement} slot @param {string} html */
function replace(slot, html) {
  const focused = [...slot.querySelectorAll(FOCUSABLE)].indexOf(/** @type {Element} */ (document.activeElement));
  slot.innerHTML = html;
  adopt(slot);
  /** @type {HTMLElement | undefined} */ (slot.querySelectorAll(FOCUSABLE)[focused])?.focus({ preventScroll: true });
}

function show() {
  clearTimeout(timer);
  for (let count = Infinity; waiting.size < count;) {
    count = waiting.size;
    for (const [name, html] of waiting) {
      const slot = slots.get(name);
      if (!slot || slot.querySelector(IN_USE)) continue;
      waiting.delete(name);
      replace(slot, html);
    }
  }
  if ([...waiting.keys()].some((name) => slots.has(name))) timer = setTimeout(show, TRY_AGAIN);
  document.dispatchEvent(new Event("refreshed"));
}

/** @param {Record<string, [string, any] | null>} parts */
function take(parts) {
  for (const [name, part] of Object.entries(parts)) {
    if (part) {
      digests.set(name, part[0]);
      (typeof part[1] === "string" ? waiting : data).set(name, part[1]);
    } else {
      for (const kept of [digests, data, waiting]) kept.delete(name);
      if (slots.has(name)) waiting.set(name, "");
    }
  }
  show();
}

/** @param {string} textContent */
function shut(textContent) {
  const notice = Object.assign(document.createElement("p"), { className: "empty", role: "status", textContent });
  document.querySelector("main")?.replaceChildren(notice);
}

adopt(document);
const connection = new Connection(
  () => `${address}?have=${[...digests].map((held) => held.join(".")).join(",")}`,
  {
    message(frame) {
      if (frame.type === "parts") return take(frame.parts);
      connection.close();
      if (frame.type === "shut") shut(frame.detail);
      else setTimeout(() => location.reload(), 1000 + 9000 * Math.random());
    },
  },
  { rests: true },
);
