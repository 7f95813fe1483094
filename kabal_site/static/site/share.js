import { gettext } from "./text.js";

/** Shares a button's `data-share` address and `data-text`: by the phone's sheet, else the clipboard, else by hand. @param {HTMLElement} button */
export async function share(button) {
  const text = [button.dataset.text, new URL(button.dataset.share ?? "", location.href)].filter(Boolean).join("\n");
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
  } catch (error) {
    // A site on plain HTTP, as at a club, gets neither sheet nor clipboard.
    if (/** @type {Error} */ (error).name !== "AbortError") prompt(gettext("Copy this:"), text.replaceAll("\n", " "));
    return;
  }
  if (button.querySelector("[role=status]")) return;
  const label = [...button.childNodes];
  button.replaceChildren(
    Object.assign(document.createElement("span"), { role: "status", textContent: gettext("Copied") }),
  );
  setTimeout(() => button.replaceChildren(...label), 1800);
}
