/** A QR code brings the code after a `#`. Sending it only asks whom it is for. */
import { input } from "./page.js";

function takeScanned() {
  const code = location.hash.slice(1);
  if (!/^\w+-\w+$/.test(code)) return;
  history.replaceState(null, "", location.pathname + location.search);
  input("code").value = code;
  input("code").form?.requestSubmit();
}

takeScanned();
addEventListener("hashchange", takeScanned);
