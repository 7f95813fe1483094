/** Each tap gets a key of its own, so that a request that is repeated on its way starts no second search. */

document.addEventListener(
  "submit",
  ({ target }) => {
    const key = crypto.getRandomValues(new Uint32Array(3)).join("");
    /** @type {HTMLFormElement} */ (target).querySelector("[data-key]")?.setAttribute("value", key);
  },
  { capture: true },
);
