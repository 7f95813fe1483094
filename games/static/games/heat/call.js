/** Calls a player to the table from any other page. It offers the way there, and never takes it unasked. */
/** @import { Match } from "../match/types.js" */
import { cookie, viewerId } from "../../site/api.js";
import { Connection } from "../../site/connection.js";
import { element, embedded } from "../../site/page.js";
import { gettext } from "../../site/text.js";

/** @typedef {{ kind: "race" | "match" | "tournament", key: string, started: boolean, url: string }} Call */

const A_YEAR = 365 * 24 * 3600;
const MARK = "▶ ";

/** A match's page may also show one that is over, or someone else's. */
function awaitsOwnMatch() {
  /** @type {Match | undefined} */ const match = document.getElementById("start") ? embedded("start").match : undefined;
  return match?.status === "seeking" && match.sides.some(({ player }) => player?.id === viewerId());
}

/** The contest whose start this page tells of by itself: at its own address, or at one's own table in it. */
function ownKey() {
  const [, section, id, subpage] = location.pathname.split("/");
  if (/\/rounds\/\d+$/.test(location.pathname)) return undefined; // A list of results, which follows nothing.
  if (["races", "tournaments"].includes(section)) return id;
  if (section === "matches" && !subpage) return awaitsOwnMatch() ? "match" : undefined;
  const { contest, attempt, mode } = section === "games" && document.getElementById("start") ? embedded("start") : {};
  if (contest && mode === "play" && attempt.player.id === viewerId())
    return contest.kind === "match" ? "match" : contest.id;
}

/** @param {Call} call */
function inWords({ kind, started }) {
  const [soon, now] = {
    race: [gettext("Your race is about to start."), gettext("Your race has started.")],
    match: [gettext("Your match is about to start."), gettext("Your match has started.")],
    tournament: [gettext("Your round is about to start."), gettext("Your round has started.")],
  }[kind];
  return started ? now : soon;
}

const text = element("span", { role: "alert" });
const link = element("a", { className: "button" }, gettext("To the game"));
const note = element("section", { id: "call", hidden: true, ariaLabel: gettext("To the game") }, text, link);

/** An open dialog puts all else out of reach. At a table, the strip of notes covers no card. */
function place() {
  const [dialog, notes] = [document.querySelector("dialog[open]"), document.querySelector(".notes")];
  const parent = dialog ?? notes ?? document.body;
  note.className = parent === notes ? "offer" : "summons";
  if (note.parentElement === parent) return;
  if (parent === notes) notes.insertBefore(note, document.getElementById("watchers"));
  else if (dialog) dialog.append(note);
  else parent.prepend(note);
}

/** @param {Call | undefined} call */
function show(call) {
  note.hidden = !call;
  document.title = (call ? MARK : "") + document.title.replace(MARK, "");
  if (!call) return;
  if (text.textContent !== inWords(call)) text.textContent = inWords(call);
  link.setAttribute("href", call.url);
}

const own = ownKey();
/** @param {string} key */
const isElsewhere = (key) => key !== own;

if (cookie("kabal_waits").split(".").some(isElsewhere)) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL("call.css", import.meta.url) }));
  place();
  new MutationObserver(place).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // It does not rest while hidden: the tab's title tells of the start.
  const connection = new Connection("/ws/calls", {
    /** @param {{ waits: string[], calls: Call[] }} frame */
    message({ waits, calls }) {
      document.cookie = `kabal_waits=${waits.join(".")}; path=/; SameSite=Lax; max-age=${waits.length && A_YEAR}`;
      show(calls.find(({ key }) => isElsewhere(key)));
      if (!waits.some(isElsewhere)) connection.close();
    },
  });
}
