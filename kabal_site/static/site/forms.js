/**
 * Forms that call the API: `<form data-api="POST /attempts" data-then="/games/{id}">`.
 *
 * A field named `options.aces` nests, and one with `data-json` holds JSON. `data-ask` names a dialog
 * to agree to first, and `data-show` one that shows that field of the reply. `data-done` is a text to show
 * while staying. Without it or `data-then`, the page is loaded again. `data-on-change` needs no button,
 * and `data-after` names such a form that must be filled in, and not stand refused.
 * The form's `data-subject` fills each
 * `[data-subject]` of the dialog that asks. A field's `data-excludes` names those that are off while it is filled in.
 * `data-leaves` marks a form that takes the player off this device: see leaving.js.
 */
import { call, viewerId } from "./api.js";
import { orOnDevice } from "./on-device.js";
import { ask, byId, pause } from "./page.js";
import { kept } from "./storage.js";
import { gettext } from "./text.js";

// A page that is still here by then was kept from leaving, and its form must work again.
const LONGEST_LEAVING = 30_000;

/** A secret that is shown only once outlasts a reload, until its dialog is closed. */
const unsaved = kept("unsaved-secret", "sessionStorage");

/** Sent only when ticked. A checkbox with no value is sent as true or false. @param {HTMLInputElement} field */
const isChoice = (field) => ["radio", "checkbox"].includes(field.type) && field.hasAttribute("value");

/** Fields named as `games[]` make a list. @param {HTMLFormElement} form */
export function bodyOf(form) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    if (field.matches(":disabled") || (isChoice(field) && !field.checked)) continue;
    if (field.value.trim() === "" && !field.required) continue;
    // A number may be typed with a leading zero, which JSON does not allow.
    const parse = field.type === "number" ? Number : JSON.parse;
    const plain = "json" in field.dataset ? parse(field.value) : field.value;
    const value = field.type === "checkbox" && !isChoice(field) ? field.checked : plain;
    const [name, inner] = field.name.split(".");
    const list = name.endsWith("[]") && name.slice(0, -2);
    if (list) body[list] = [...(body[list] ?? []), value];
    else body[name] = inner ? { ...body[name], [inner]: value } : value;
  }
  return body;
}

/** @param {HTMLFormElement} form @param {string} text @param {"refusal" | "done"} className */
function report(form, text, className = "refusal") {
  form.querySelector(".refusal, .done")?.remove();
  if (text) form.append(Object.assign(document.createElement("p"), { className, role: "alert", textContent: text }));
}

function wayIn() {
  const href = `/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`;
  return Object.assign(document.createElement("a"), { href, textContent: gettext("Sign in") });
}

/** @param {string} id @param {string} [subject] */
function agrees(id, subject) {
  const question = document.getElementById(id);
  if (subject !== undefined) {
    for (const place of question?.querySelectorAll("[data-subject]") ?? []) place.textContent = subject;
  }
  return ask(id);
}

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** A name typed just before pressing "Join" must make the guest who then joins, and not a second one. @param {() => Promise<any>} request */
const inTurn = (request) => (latest = latest.then(request, request));

/** Null if the server asked first, and the player said no. @param {HTMLFormElement} form @param {string} api */
async function send(form, api) {
  const [method, path] = api.split(" ");
  await pause(0); // Lets the form before this one report how it fared.
  const refused = document.querySelector(`#${form.dataset.after} .refusal`);
  if (refused)
    throw Object.assign(new Error(refused.firstChild?.textContent ?? ""), { code: refused.getAttribute("data-code") });
  const body = bodyOf(form);
  const { leaves } = form.dataset;
  if (leaves !== undefined) return (await import("./leaving.js")).leave(() => call(method, path, body), leaves);
  try {
    const asking = call(method, path, body);
    return await (api === "POST /attempts" ? orOnDevice(asking, body) : asking);
  } catch (error) {
    const { message, code } = /** @type {Error & { code?: string }} */ (error);
    if (code === "deal_not_ready" && body.game && document.getElementById("seeking")) {
      return (await import("./seeking.js")).seek((deal) => call(method, path, deal), body);
    }
    if (code !== "would_unrank") throw error;
    return (await agrees(code, message)) ? call(method, path, { ...body, ask_first: false }) : null;
  }
}

/** @param {string} id @param {string} secret @param {string} [then] */
async function reveal(id, secret, then) {
  unsaved.set({ id, secret, then, viewer: viewerId() });
  byId(id).querySelector("[data-field]")?.replaceChildren(secret);
  await ask(id);
  unsaved.set(null);
}

/** @param {HTMLFormElement} form @param {string} api */
async function submit(form, api) {
  const before = /** @type {HTMLFormElement | null} */ (document.getElementById(form.dataset.after ?? ""));
  if (before && !before.reportValidity()) return;
  if (form.ariaBusy || (form.dataset.ask && !(await agrees(form.dataset.ask, form.dataset.subject)))) return;
  form.ariaBusy = "true";
  report(form, "");
  try {
    const reply = await inTurn(() => send(form, api));
    if (!reply) return;
    const { show, done } = form.dataset;
    const then =
      reply.elsewhere ?? form.dataset.then?.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(reply[name]));
    if (show) await reveal(show, reply[show], then);
    if (done !== undefined) return report(form, done, "done");
    if (then) location.assign(then);
    else location.reload();
    await pause(LONGEST_LEAVING);
  } catch (error) {
    const { message, code } = /** @type {Error & { code?: string }} */ (error);
    report(form, message);
    form.querySelector(".refusal")?.setAttribute("data-code", code ?? "");
    if (code === "signed_out") form.querySelector(".refusal")?.append(" ", wayIn());
    if (code === "name_taken") (await import("./name-taken.js")).askIfYou(before ?? form);
    if (code === "day_over") setTimeout(() => location.reload(), 2500);
  } finally {
    form.ariaBusy = null;
  }
}

function applyExclusions() {
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-excludes]"))) {
    for (const name of field.dataset.excludes?.split(" ") ?? []) {
      const rivals = /** @type {HTMLInputElement[]} */ ([
        ...(field.form?.querySelectorAll(`[data-excludes~=${name}]`) ?? []),
      ]);
      field.form?.querySelector(`[name=${name}]`)?.toggleAttribute(
        "disabled",
        rivals.some((rival) => rival.value),
      );
    }
  }
}

const left = unsaved.get();
if (left?.viewer !== viewerId()) unsaved.set(null);
else if (document.getElementById(left.id)) {
  reveal(left.id, left.secret, left.then).then(() => left.then && location.assign(left.then));
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.api) return;
  event.preventDefault();
  submit(form, form.dataset.api);
});
document.addEventListener("input", applyExclusions);
addEventListener("pageshow", applyExclusions);
document.addEventListener("change", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (form && "onChange" in form.dataset) form.requestSubmit();
});
