/** Enter in "Your name" goes on to what the name is for. Saving it and no more would look like having joined. */
import { input } from "./page.js";

const name = input("joining-name");

name.addEventListener("keydown", (event) => {
  const next = /** @type {HTMLFormElement | null} */ (document.querySelector("[data-after=naming]:not([hidden])"));
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  name.blur(); // Which saves it.
  const field = /** @type {HTMLElement | null} */ (next.querySelector("input:not([type=hidden])"));
  if (field) field.focus();
  else next.requestSubmit();
});
