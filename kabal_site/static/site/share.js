import { element } from "./page.js";
import { gettext } from "./text.js";

/** A site on plain HTTP, as at a club, has no `navigator.clipboard`, but may copy what is selected. @param {string} text @param {HTMLElement} button */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (
      element("textarea", { className: "unseen", readOnly: true }, text)
    );
    button.after(field); // Outside an open dialog nothing can be selected.
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    return isCopied;
  }
}

/** It stays until the next click. @param {string} warning @param {HTMLElement} button */
function warn(warning, button) {
  document.getElementById("share-warning")?.remove();
  const note = element("p", { id: "share-warning", popover: "auto", role: "alert" }, warning);
  (button.closest("dialog") ?? document.body).append(note);
  note.showPopover();
}

/** Shares a button's `data-share` address and `data-text`: by the phone's sheet, else the clipboard, else by hand. @param {HTMLElement} button */
export async function share(button) {
  const site = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=shared-origin]"));
  // The host may be browsing by an address that opens for nobody else.
  const link = new URL(
    button.dataset.share ?? "",
    (site.content || location.origin) + location.pathname + location.search,
  );
  const text = [button.dataset.text, link].filter(Boolean).join("\n");
  if (site.dataset.warning) warn(site.dataset.warning, button);
  else if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return;
    }
  }
  if (!(await copy(text, button))) return void prompt(gettext("Copy this:"), text.replaceAll("\n", " "));
  if (button.querySelector("[role=status]")) return;
  button.style.minWidth = `${button.offsetWidth}px`; // Or its neighbour would slide under a second tap.
  const label = [...button.childNodes];
  button.replaceChildren(element("span", { role: "status" }, gettext("Copied")));
  setTimeout(() => button.replaceChildren(...label), 1800);
}
