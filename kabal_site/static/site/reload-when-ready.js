/** Reloads the page when more dailies are ready than it shows. */

const shown = Number(document.querySelector("[data-dailies-shown]")?.getAttribute("data-dailies-shown"));

setInterval(async () => {
  const response = await fetch("/api/v1/dailies").catch(() => null);
  // A player who is reading an introduction is about to start a game, and must not lose it.
  if (response?.ok && (await response.json()).dailies.length > shown && !document.querySelector("dialog[open]")) {
    location.reload();
  }
}, 2000);
