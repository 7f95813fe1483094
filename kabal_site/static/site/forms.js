/**
 * Forms that call the API: `<form data-api="POST /attempts" data-then="/games/{id}">`.
 *
 * A field named `options.aces` nests, and one with `data-json` holds JSON. `data-ask` names a dialog
 * to agree to first, and `data-show` one that shows that field of the reply. `data-done` is a text to show
 * while staying. Without it or `data-then`, the page is loaded again. `data-on-change` needs no button,
 * and `data-after` names such a form that must not stand refused.
 */
import { call } from "./api.js";
import { ask, byId, pause } from "./page.js";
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

/** @param {HTMLFormElement} form @param {string} text @param {"refusal" | "done"} className */
function report(form, text, className = "refusal") {
  form.querySelector(".refusal, .done")?.remove();
  if (text) form.append(Object.assign(document.createElement("p"), { className, role: "alert", textContent: text }));
}

/** A question with `data-once` is put only until it has been agreed to. @param {string} id */
async function agrees(id) {
  const seen = "once" in (document.getElementById(id)?.dataset ?? {}) ? kept(id) : null;
  const agreed = seen?.get() || (await ask(id));
  if (agreed) seen?.set(true);
  return agreed;
}

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** A name typed just before pressing "Join" must make the guest who then joins, and not a second one. @param {() => Promise<any>} request */
const inTurn = (request) => (latest = latest.then(request, request));

/** @param {HTMLFormElement} form @param {string} api */
async function submit(form, api) {
  if (form.ariaBusy || (form.dataset.ask && !(await agrees(form.dataset.ask)))) return;
  const [method, path] = api.split(" ");
  form.ariaBusy = "true";
  report(form, "");
  try {
    const reply = await inTurn(async () => {
      await pause(0); // Lets the form before this one report how it fared.
      const refused = document.querySelector(`#${form.dataset.after} .refusal`);
      if (refused) throw new Error(refused.textContent);
      return call(method, path, bodyOf(form));
    });
    const { then, show, done } = form.dataset;
    if (show) {
      byId(show).querySelector("[data-field]")?.replaceChildren(reply[show]);
      await ask(show);
    }
    if (done !== undefined) report(form, done, "done");
    else if (then) location.assign(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(reply[name])));
    else location.reload();
  } catch (error) {
    const { message, code } = /** @type {Error & { code?: string }} */ (error);
    report(form, message);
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
document.addEventListener("change", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (form && "onChange" in form.dataset) form.requestSubmit();
});
