import { call } from "../../site/api.js";
import { pause } from "../../site/page.js";

// Asking again would change nothing.
const FINAL = ["no_review", "not_found", "spoiler"];

/** Asks until the worker is done, through any outage. @param {string} path */
export async function answerTo(path) {
  for (let wait = 400; ; wait = Math.min(2000, wait * 1.3)) {
    const reply = await call("GET", path).catch((error) => {
      if (FINAL.includes(error.code)) throw error;
    });
    if (reply && reply.status !== "working") return reply;
    await pause(wait);
  }
}
