/** Whoever types a taken name often owns it, on another device. */
import { ask, element } from "./page.js";
import { gettext } from "./text.js";

/** Both ways in lead back to this page, or to where it would have led. @param {HTMLFormElement} form */
export async function askIfYou(form) {
  if (document.getElementById("is-that-you")) return;
  const field = /** @type {HTMLInputElement} */ (form.querySelector("[name=name]"));
  const name = field.value.trim();
  const next = form.dataset.then ?? location.pathname + location.search;
  /** @param {string} path @param {Record<string, string>} query @param {string} text @param {string} className */
  const way = (path, query, text, className) =>
    element("a", { href: `${path}?${new URLSearchParams(query)}`, className }, text);
  const question = element(
    "dialog",
    { id: "is-that-you" },
    element("h2", { id: "is-that-you-title" }, gettext("Is that you?")),
    element(
      "p",
      {},
      gettext("Someone already plays here under this name:"),
      " ",
      element("strong", {}, element("bdi", {}, name)),
    ),
    element(
      "form",
      { method: "dialog", className: "answers-stacked" },
      way("/continue", { next }, gettext("Yes, on another device"), "button primary"),
      way("/sign-in", { next, name }, gettext("Yes, and I have a password"), "button"),
      element("button", {}, gettext("No, pick another name")),
    ),
  );
  question.setAttribute("aria-labelledby", "is-that-you-title");
  document.body.append(question);
  await ask(question.id);
  question.remove();
  field.focus();
  field.select();
}
