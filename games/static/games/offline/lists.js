/** The device's games on a page of the site: those to continue, those that wait to be sent, and those refused. */
/** @import { Saved } from "./types.js" */
import { byId, element, embedded } from "../../site/page.js";
import { gettext, ngettext } from "../../site/text.js";
import { offerRecord } from "./record.js";
import { addressOf, changeGame, isFinished, lastPlay, onChange, ownGames } from "./saved.js";

/** @type {Record<string, string>} */
const titles = embedded("game-titles");
/** @type {Saved[]} */
let unfinished = [];

/** @param {Saved} saved */
function tile(saved) {
  const { game, placed, goal, changedAt } = saved;
  const { lang } = document.documentElement;
  const when = new Date(changedAt).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  const link = element(
    "a",
    { className: "panel", href: addressOf(saved) },
    element("strong", {}, titles[game]),
    element("progress", { max: goal, value: placed, ariaHidden: "true" }),
    element("span", { className: "quiet small" }, `${when} · ${placed}/${goal}`),
  );
  return element("li", {}, link);
}

/** @param {Saved} saved */
function refusalOf(saved) {
  const link = element("a", {}, gettext("Download its record"));
  offerRecord(link, saved);
  const onclick = () => changeGame(saved.key, () => undefined);
  const text = gettext("The site would not store a game of {game} from this device.", { game: titles[saved.game] });
  const remove = element("button", { className: "chip", onclick }, gettext("Remove it"));
  return element("p", { className: "notice" }, `${text} ${saved.refusal} `, link, " ", remove);
}

/** A game on the server keeps its place as the main button, since it may be ranked. */
function offerToContinue() {
  const justPlay = document.getElementById("just-play");
  if (!justPlay) return;
  document.querySelector("[data-continues-on-device]")?.remove();
  const isTaken = Boolean(document.getElementById("continue"));
  const [latest] = unfinished;
  justPlay.classList.toggle("primary", !isTaken && !latest);
  if (!latest || (isTaken && lastPlay(latest) < 0)) return;
  const look = isTaken ? { className: "button" } : { className: "button primary", id: "continue" };
  const link = element("a", { ...look, href: addressOf(latest) }, gettext("Continue"), " ");
  link.append(element("small", {}, titles[latest.game]));
  link.dataset.continuesOnDevice = "";
  justPlay.closest("form")?.before(link);
}

async function draw() {
  const own = await ownGames();
  unfinished = own.filter((saved) => !isFinished(saved));
  offerToContinue();
  const list = document.getElementById("unfinished-on-device");
  // The only one is behind Continue already, on a page that has that button.
  const listed = unfinished.length === 1 && document.getElementById("just-play") ? [] : unfinished;
  list?.toggleAttribute("hidden", !listed.length);
  list?.querySelector("ul")?.replaceChildren(...listed.map(tile));
  const notices = own.filter((saved) => saved.refusal).map(refusalOf);
  const count = own.filter((saved) => isFinished(saved) && !saved.attempt && !saved.refusal).length;
  if (count && list) {
    const text = ngettext(
      "{count} finished game is sent when there is network.",
      "{count} finished games are sent when there is network.",
      count,
    );
    notices.push(element("p", { className: "notice", id: "unsent-games" }, text));
  }
  byId("device-notices").replaceChildren(...notices);
}

if (isSecureContext) {
  onChange(draw);
  document.addEventListener("refreshed", offerToContinue);
  draw();
}
