/** `<local-time datetime>` holds a moment in the site's time, and shows it in the reader's wherever it is put. */
customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const { lang } = document.documentElement;
      const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
      const moment = new Date(this.getAttribute("datetime") ?? "");
      this.textContent = moment.toLocaleString(locale, {
        day: "numeric",
        month: "long",
        hour: "numeric",
        minute: "2-digit",
      });
    }
  },
);
