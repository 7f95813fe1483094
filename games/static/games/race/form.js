/** The form for a new race shows, and sends, only the variants of the game that is picked. */
import { byId } from "../../site/page.js";

const form = /** @type {HTMLFormElement} */ (byId("new-race"));

function showVariants() {
  for (const variants of form.querySelectorAll("fieldset")) {
    if (variants.dataset.game) variants.disabled = variants.hidden = variants.dataset.game !== form.game.value;
  }
}

form.addEventListener("change", showVariants);
addEventListener("pageshow", showVariants); // By then a browser has put back what was picked.
showVariants();
