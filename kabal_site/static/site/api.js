import { pause } from "./page.js";
import { gettext } from "./text.js";

const TRIES_WHILE_BUSY = 8;

/** A busy site has done nothing of a request, and says when to send it again. @param {string} address @param {RequestInit} options */
async function fetchWhenFree(address, options) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(address, options);
    const isBusy = response.status === 503 && (await response.clone().json()).code === "busy";
    if (!isBusy || tries === TRIES_WHILE_BUSY) return response;
    await pause(1000 * Number(response.headers.get("Retry-After")));
  }
}

/** @param {string} method @param {string} path @param {unknown} [body] */
function request(method, path, body) {
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  return fetchWhenFree(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: body === undefined || typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
  });
}

/**
 * Calls the API, and throws its reason if it refuses. A visitor becomes a guest at the first call that needs one.
 * @param {string} method @param {string} path @param {unknown} [body]
 */
export async function call(method, path, body) {
  let response, reply;
  try {
    response = await request(method, path, body);
    if (response.status === 401) {
      response = await request("POST", "/players", { token: false });
      if (response.ok) response = await request(method, path, body);
    }
    reply = response.status === 204 ? {} : await response.json();
  } catch (cause) {
    throw new Error(gettext("The site cannot be reached. Check your connection and try again."), { cause });
  }
  if (!response.ok) throw Object.assign(new Error(reply.detail), { code: reply.code });
  return reply;
}
