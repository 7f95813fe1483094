/** What a league's page needs beyond its parts. */

const leagueName = () => document.querySelector("[data-part=name]")?.textContent;
const site = document.title.slice(document.title.lastIndexOf(" · "));

document.addEventListener("refreshed", () => {
  if (leagueName()) document.title = leagueName() + site;
});

// In the capture phase, so that the question about handing over knows who was picked.
document.addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const heir = form.querySelector("select[name=owner] :checked");
    if (heir) form.dataset.subject = heir.textContent;
  },
  { capture: true },
);
export {};
