/**
 * A key's name, with a letter in lower case. On a keyboard with another alphabet, it is the Latin letter in that place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (key.length !== 1) return key;
  const isOtherAlphabet = /\p{L}/u.test(key) && !/\p{Script=Latin}/u.test(key) && code.startsWith("Key");
  return (isOtherAlphabet ? code.slice(3) : key).toLowerCase();
}
