/** What every page has. */
import "./forms.js";
import { dialog } from "./page.js";

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const id = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (id) dialog(id).showModal();
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if ("submits" in field.dataset && field.value) field.form?.requestSubmit();
});

// A page that the back button restores would show a game as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
