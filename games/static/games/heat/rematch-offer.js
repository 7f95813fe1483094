/** A call for a rematch among the table's notes, for one who has closed the result. */
import { byId, element } from "../../site/page.js";

/** It starts out hidden. @param {"races" | "matches"} section @param {string} id @param {string} news @param {string} answer */
export function rematchOffer(section, id, news, answer) {
  const offer = element(
    "form",
    { className: "offer", hidden: true },
    element("span", { role: "status" }, news),
    element("button", {}, answer),
  );
  Object.assign(offer.dataset, { api: `POST /${section}/${id}/rematch`, then: `/${section}/{id}` });
  byId("toast").after(offer);
  return offer;
}
