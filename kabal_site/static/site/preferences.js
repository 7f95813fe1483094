// A plain script, so that the theme is set before the first paint. Preferences belong to the device.
{
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Record<string, string>} */
  const chosen = {
    theme: "auto",
    colours: "two",
    indices: "norwegian",
    sound: "off",
    sendUp: "usual",
    motion: "usual",
    clock: "shown",
    felt: "own",
    back: "red",
    largePrint: "off",
    leftHanded: "off",
    foldRows: "on",
    moveList: "on",
  };
  try {
    Object.assign(chosen, JSON.parse(localStorage.getItem("preferences") ?? "{}"));
  } catch {
    // The defaults serve where storage is refused.
  }

  const apply = () => {
    Object.assign(root.dataset, chosen);
    if (chosen.theme === "auto") root.dataset.theme = dark.matches ? "dark" : "light";
  };
  apply();
  dark.addEventListener("change", apply);

  addEventListener("DOMContentLoaded", () => {
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-preference]"))) {
      const { preference: name = "", otherwise = "off" } = field.dataset;
      if (field.matches("select")) field.value = chosen[name];
      else field.checked = field.value === chosen[name];
      field.addEventListener("change", () => {
        chosen[name] = field.type === "checkbox" && !field.checked ? otherwise : field.value;
        apply();
        document.dispatchEvent(new Event("preferred"));
        localStorage.setItem("preferences", JSON.stringify(chosen));
      });
    }
  });
}
