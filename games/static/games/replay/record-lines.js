/** A file with a record on each line, as a daily's audit gives it. */
import { call } from "../../site/api.js";

const LETTERS_A_REQUEST = 50_000;
const MOST_LINES = 1000;

/** @typedef {{ holds: boolean, detail: string }} Answer */

/** @param {string} text */
function isJson(text) {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** Its lines, or null if it is one record, which the server then reads as it is. @param {File} file */
export async function linesOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isBigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isBigEndian ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.length > 1 && !isJson(text) && lines.some((line) => line[0] === "{" && isJson(line)) ? lines : null;
}

/** The server's answer for each line, a few at a time. @param {string[]} lines @returns {AsyncGenerator<Answer[]>} */
export async function* answersFor(lines) {
  for (let start = 0, end = 0; start < lines.length; start = end) {
    let letters = lines[end++].length;
    while (end < lines.length && (letters += lines[end].length) < LETTERS_A_REQUEST && end - start < MOST_LINES) end++;
    try {
      yield (await call("POST", "/records/check-lines", lines.slice(start, end).join("\n"))).answers;
    } catch (error) {
      const { code, message } = /** @type {Error & { code?: string }} */ (error);
      if (code !== "too_large") throw error;
      yield [{ holds: false, detail: message }];
    }
  }
}
