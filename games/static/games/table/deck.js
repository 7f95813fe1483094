/** The drawings in deck.svg. They are copied, since a `<use>` asks for its file anew each time its card changes pile. */

/** @type {Document | undefined} */
let deck;
export const deckHasCome = fetch(new URL("../deck.svg", import.meta.url))
  .then((response) => response.text())
  .then((text) => {
    deck = new DOMParser().parseFromString(text, "image/svg+xml");
    for (const use of deck.querySelectorAll("use")) use.replaceWith(...partsOf(use.getAttribute("href")?.slice(1)));
  })
  .catch(reportError); // Cards are then blank, but the rest of the page works.

const partsOf = (name = "") => [...(deck?.getElementById(name)?.children ?? [])].map((part) => part.cloneNode(true));

/** Draws at once, or as soon as the deck has come. @param {SVGElement} element @param {string} name */
export function drawIn(element, name) {
  const draw = () => element.append(...partsOf(name));
  if (deck) draw();
  else deckHasCome.then(draw);
  return element;
}
