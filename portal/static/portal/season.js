/** The months to pick from in the form for a new season. */

/** @param {HTMLFormElement} form @param {string} name */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLFormElement} form */
const months = (form) => [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-first]"))];

/** @param {HTMLFormElement} form */
function markMonth(form) {
  const [first, last] = [field(form, "first_day").value, field(form, "last_day").value];
  for (const month of months(form))
    month.ariaPressed = `${month.dataset.first === first && month.dataset.last === last}`;
}

/** A name that the owner has typed is kept. @param {HTMLFormElement} form @param {HTMLElement} month */
function pickMonth(form, month) {
  const name = field(form, "name");
  if (["", ...months(form).map((each) => each.innerText)].includes(name.value)) name.value = month.innerText;
  field(form, "first_day").value = month.dataset.first ?? "";
  field(form, "last_day").value = month.dataset.last ?? "";
  markMonth(form);
}

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button?.form && button.dataset.first) pickMonth(button.form, button);
});
document.addEventListener("input", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (form?.id === "season-form") markMonth(form);
});
export {};
