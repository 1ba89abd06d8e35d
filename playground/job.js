"use strict";
/* global Controls, Replay, element, say, summarize */
/* exported Job */

/** The puzzle as a plan for robots or for atoms. A form for each kind of plan holds its options. */
class Job {
  /** @param {Playground} app */
  constructor(app) {
    this.app = app;
    this.controls = new Controls(app.stage);
    Object.assign(this.controls.keys, app.timeline.keys);
    this.forms = Array.from(element("jobs").querySelectorAll("form"));
    this.form = this.forms[0];
    element("jobs").addEventListener("change", () => app.setMode("job"));
    element("jobs").addEventListener("submit", (event) => event.preventDefault());
  }

  /** By the command's names. An empty field leaves its option at the first value. */
  get options() {
    const given = [...new FormData(this.form)].filter(([, value]) => value !== "");
    return /** @type {Record<string, string>} */ (Object.fromEntries(given));
  }

  /**
   * Fills in a form from a link. Returns why not, if some option has no field that can hold it.
   * @param {Record<string, string>} options
   */
  take({plan, ...options}) {
    const form = this.forms.find(({id}) => id === plan);
    if (!form) {
      return 'its options need "plan=rounds" or "plan=tweezers"';
    }
    const trial = /** @type {HTMLFormElement} */ (form.cloneNode(true));
    trial.reset();
    const fields = /** @type {HTMLInputElement[]} */ (Array.from(trial.elements));
    for (const [name, value] of Object.entries(options)) {
      const field = fields.find((other) => other.name === name);
      if (field?.type === "checkbox") {
        field.checked = true;
      } else if (field) {
        field.value = value;
      }
      if (field?.value !== value) {
        return `"${`${name}=${value}`.slice(0, 40)}" is not an option of this page`;
      }
    }
    form.replaceWith(trial);
    this.form = this.forms[this.forms.indexOf(form)] = trial;
    this.forms.forEach((other) => (other.hidden = other !== trial));
    element("mode-job").textContent = String(trial.getAttribute("aria-label"));
    element("mode-job").hidden = false;
    return "";
  }

  async open() {
    const page = await this.app.solve(this.options);
    if (page) {
      const replay = new Replay(page);
      if (page.moves < 0) {
        this.app.explainImpossible(page);
      } else {
        say(summarize(replay));
      }
      this.app.sayWarning();
      this.controls.show(replay);
    }
  }
}
