/**
 * Forms that call the API: `<form data-api="POST /attempts" data-then="/games/{id}">`.
 *
 * A field named `options.aces` nests, and one with `data-json` holds JSON. `data-ask` names a dialog
 * to agree to first. Without `data-then`, the page is loaded again.
 */
import { call } from "./api.js";
import { ask } from "./page.js";
import { kept } from "./storage.js";

/** Sent only when ticked. A checkbox with no value is sent as true or false. @param {HTMLInputElement} field */
const isChoice = (field) => ["radio", "checkbox"].includes(field.type) && field.hasAttribute("value");

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    if (field.matches(":disabled") || (isChoice(field) && !field.checked)) continue;
    if (field.value.trim() === "" && !field.required) continue;
    const plain = "json" in field.dataset ? JSON.parse(field.value) : field.value;
    const value = field.type === "checkbox" && !isChoice(field) ? field.checked : plain;
    const [name, inner] = field.name.split(".");
    body[name] = inner ? { ...body[name], [inner]: value } : value;
  }
  return body;
}

/** @param {HTMLFormElement} form @param {string} text */
export function showRefusal(form, text) {
  form.querySelector(".refusal")?.remove();
  if (text) form.append(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: text }));
}

/** A question with `data-once` is put only until it has been agreed to. @param {string} id */
async function agrees(id) {
  const seen = "once" in (document.getElementById(id)?.dataset ?? {}) ? kept(id) : null;
  const agreed = seen?.get() || (await ask(id));
  if (agreed) seen?.set(true);
  return agreed;
}

/** @param {HTMLFormElement} form @param {string} api */
async function submit(form, api) {
  if (form.ariaBusy || (form.dataset.ask && !(await agrees(form.dataset.ask)))) return;
  const [method, path] = api.split(" ");
  form.ariaBusy = "true";
  showRefusal(form, "");
  try {
    const reply = await call(method, path, bodyOf(form));
    const { then } = form.dataset;
    if (!form.dispatchEvent(new CustomEvent("answered", { detail: reply, cancelable: true, bubbles: true }))) return;
    if (then) location.assign(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(reply[name])));
    else location.reload();
  } catch (error) {
    const { message, code } = /** @type {Error & { code?: string }} */ (error);
    showRefusal(form, message);
    if (code === "day_over") setTimeout(() => location.reload(), 2500);
  } finally {
    form.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.api) return;
  event.preventDefault();
  submit(form, form.dataset.api);
});
