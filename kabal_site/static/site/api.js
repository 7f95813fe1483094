import { fetchUnlessDead } from "./line.js";
import { pause } from "./page.js";
import { gettext } from "./text.js";

const TRIES_WHILE_BUSY = 8;
const NEEDS_A_PLAYER = /^\/(attempts|leagues|matches|races|tournaments|me)\b/;

/** @param {string} name */
export const cookie = (name) => new RegExp(`(?:^|; )${name}=([^;]+)`).exec(document.cookie)?.[1] ?? "";

let viewer = cookie("kabal_player");
let losesCookies = false;

/** The id of the player whom this page is for, or "". The server keeps the cookie in step with the session. */
export const viewerId = () => viewer;

class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

const signedOut = () => new Refusal("signed_out", gettext("You have been signed out."));
const noCookies = () =>
  new Refusal("no_cookies", gettext("Your browser blocks cookies. Allow them for this site, and try again."));

/** A busy site has done nothing of a request, and says when to send it again. @param {string} address @param {RequestInit} options */
async function fetchWhenFree(address, options) {
  for (let tries = 1; ; tries++) {
    const response = await fetchUnlessDead(address, options);
    const isBusy = response.status === 503 && (await response.clone().json()).code === "busy";
    if (!isBusy || tries === TRIES_WHILE_BUSY) return response;
    await pause(1000 * Number(response.headers.get("Retry-After")));
  }
}

/** @param {string} method @param {string} path @param {unknown} [body] @param {RequestInit} [options] */
export function request(method, path, body, options) {
  return fetchWhenFree(`/api/v1${path}`, {
    ...options,
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": cookie("csrftoken") },
    body: body === undefined || typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
  });
}

/** `navigator.cookieEnabled` is true in some browsers that block them for one site. */
function keepsCookies() {
  document.cookie = "kabal_probe=1; SameSite=Lax";
  const isKept = Boolean(cookie("kabal_probe"));
  document.cookie = "kabal_probe=; SameSite=Lax; max-age=0";
  return isKept && !losesCookies;
}

/** A visitor becomes a guest at the first call that needs one. @param {string} method @param {string} path @param {unknown} [body] */
async function requestAsViewer(method, path, body) {
  const needsPlayer = method !== "GET" && NEEDS_A_PLAYER.test(path);
  const now = cookie("kabal_player");
  if (needsPlayer && viewer && now !== viewer) {
    throw now ? new Refusal("stale", gettext("That page had gone stale. Reload it and try again.")) : signedOut();
  }
  if (path === "/session" && !keepsCookies()) throw noCookies();
  // Whoever is signed in has both cookies. If there is any doubt the server is asked, so no guest is replaced.
  if (!needsPlayer || now || cookie("csrftoken")) {
    const response = await request(method, path, body);
    if (response.status !== 401) return response;
    if (viewer || now) throw signedOut();
  }
  if (!keepsCookies()) throw noCookies();
  const made = await request("POST", "/players", { token: false });
  if (!made.ok) return made;
  const response = await request(method, path, body);
  losesCookies = response.status === 401;
  if (losesCookies) throw noCookies();
  return response;
}

/** Calls the API, and throws its reason if it refuses. @param {string} method @param {string} path @param {unknown} [body] */
export async function call(method, path, body) {
  const before = cookie("kabal_player");
  let response, reply;
  try {
    response = await requestAsViewer(method, path, body);
    reply = response.status === 204 ? {} : await response.json();
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    throw new Error(gettext("The site cannot be reached. Check your connection and try again."), { cause });
  }
  const after = cookie("kabal_player");
  if (after && (!viewer || after !== before)) viewer = after;
  if (!response.ok) throw new Refusal(reply.code, reply.detail);
  return reply;
}
