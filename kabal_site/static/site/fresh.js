/** Keeps the parts of a page marked `data-fresh` up to date. The server renders them, so there is one template. */
import { Connection } from "./connection.js";

const LEAST_WAIT = 1200;
let busy = false;
let again = false;

/** @param {Element} part @param {Element} fresh */
function replace(part, fresh) {
  if (part.innerHTML === fresh.innerHTML || part.querySelector(":active, [aria-busy], .refusal")) return;
  const focusable = "a, button, input";
  const focused = [...part.querySelectorAll(focusable)].indexOf(/** @type {Element} */ (document.activeElement));
  part.replaceChildren(...fresh.childNodes);
  /** @type {HTMLElement | undefined} */ (part.querySelectorAll(focusable)[focused])?.focus({ preventScroll: true });
}

export async function refresh() {
  again = busy || document.hidden;
  if (again) return;
  busy = true;
  const response = await fetch(location.href).catch(() => null);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : "", "text/html");
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) replace(part, fresh);
  }
  document.dispatchEvent(new Event("refreshed"));
  setTimeout(
    () => {
      busy = false;
      if (again) refresh();
    },
    LEAST_WAIT * (1 + Math.random()),
  );
}

document.addEventListener("visibilitychange", () => again && refresh());

/** Each part names the lobby frames that outdate it. */
const kinds = [...document.querySelectorAll("[data-fresh]")].flatMap((part) =>
  part.getAttribute("data-fresh")?.split(" "),
);
if (kinds.includes("games") || kinds.includes("result")) {
  new Connection("/ws/v1/lobby", {
    message: (frame) => kinds.includes(frame.type) && refresh(),
    state: (connected) => connected && refresh(), // News may have passed while there was no connection.
  });
}
