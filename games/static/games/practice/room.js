/** The practice room: each game's form starts with the options that were last played. */

/** @param {HTMLInputElement} field @param {unknown} value */
function fillIn(field, value) {
  const text = "json" in field.dataset ? JSON.stringify(value) : `${value}`;
  if (field.type === "checkbox") field.checked = field.hasAttribute("value") ? field.value === text : value === true;
  else if (field instanceof HTMLSelectElement) field.value = text;
}

for (const panel of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-last-options]"))) {
  for (const [name, value] of Object.entries(JSON.parse(panel.dataset.lastOptions ?? "{}"))) {
    const field = /** @type {HTMLInputElement | null} */ (panel.querySelector(`[name="options.${name}"]`));
    if (field) fillIn(field, value);
  }
}
