/** The form for a new tournament. A preset fills in the rounds, and each round is a small form of its own. */
import { bodyOf } from "../../site/forms.js";
import { byId, input } from "../../site/page.js";

const list = byId("rounds");
const create = /** @type {HTMLFormElement} */ (byId("create"));
const rounds = () => [...list.querySelectorAll("form")];

/** @param {string} id */
const copyOf = (id) =>
  /** @type {DocumentFragment} */ (/** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true));

/** @param {HTMLFormElement} round */
function showOptions(round) {
  round.querySelector("fieldset")?.replaceChildren(copyOf(`options-${round.game.value}`));
  round.querySelector("details")?.toggleAttribute("hidden", !round.querySelector("fieldset [name]"));
}

function keepWithinLimits() {
  input("add-round").disabled = rounds().length >= Number(list.dataset.most);
  for (const button of list.querySelectorAll("button")) button.disabled = rounds().length === 1;
}

/** The rounds are then no preset's, and choosing one again brings it back. */
function changedByHand() {
  for (const preset of byId("presets").querySelectorAll("input")) preset.checked = false;
  keepWithinLimits();
}

/** @param {string} game @param {number} minutes */
function add(game, minutes) {
  list.append(copyOf("round"));
  const round = rounds()[rounds().length - 1];
  round.game.value = game;
  round.minutes.value = minutes;
  showOptions(round);
  round.game.addEventListener("change", () => showOptions(round));
  round.addEventListener("submit", (event) => event.preventDefault());
  round.querySelector("button")?.addEventListener("click", () => {
    round.parentElement?.remove();
    changedByHand();
    byId("add-round").focus();
  });
  return round;
}

function fillFromPreset() {
  const preset = /** @type {HTMLInputElement} */ (byId("presets").querySelector(":checked"));
  list.replaceChildren();
  for (const [game, minutes] of JSON.parse(preset.value)) add(game, minutes);
  keepWithinLimits();
}

byId("presets").addEventListener("change", fillFromPreset);
list.addEventListener("change", changedByHand);
byId("add-round").addEventListener("click", () => {
  const last = rounds()[rounds().length - 1];
  add(last.game.value, last.minutes.value).game.focus();
  changedByHand();
});
create.addEventListener("submit", (event) => {
  const faulty = rounds().find((round) => !round.checkValidity());
  if (faulty) {
    event.preventDefault();
    event.stopPropagation();
    byId("plan").toggleAttribute("open", true);
    faulty.reportValidity();
    return;
  }
  create.rounds.value = JSON.stringify(rounds().map(bodyOf));
  create.undo.value = input("undo").checked;
  create.open_boards.value = input("open-boards").checked;
});
fillFromPreset();
