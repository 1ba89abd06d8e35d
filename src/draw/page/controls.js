"use strict";
/* global bindButtons, clamp, counted, describeControls, describeJourney, describeMoment, element, input */
/* exported Controls */

/** Plays a finished plan on the stage, and lets the viewer look into it. */
class Controls {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.speed = /** @type {HTMLSelectElement} */ (element("speed"));
    this.playing = false;
    /** @type {Scene["selected"]} */
    this.selected = null;
    /** @type {Director["keys"]} */
    this.keys = {
      " ": () => this.togglePlay(),
      "arrowleft": () => this.stepBy(-1),
      "arrowright": () => this.stepBy(1),
      "home": () => stage.jumpTo(0),
      "end": () => stage.jumpTo(Infinity),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
      "h": () => input("heights").click(),
      "g": () => input("gates").click(),
      "f": () => this.findFault(),
      "n": () => this.selectNeighbour(1),
      "p": () => this.selectNeighbour(-1),
      "escape": () => this.selectAndShowNumber(-1),
    };
    const {keys} = this;
    bindButtons({"back": keys.arrowleft, "forward": keys.arrowright, "play": keys[" "], "find-fault": keys.f});
    input("scrubber").addEventListener("input", () => stage.jumpTo(input("scrubber").valueAsNumber));
    input("toy").addEventListener("input", () => this.select(input("toy").valueAsNumber));
    this.speed.addEventListener("change", () => this.changeSpeed(0));
    for (const id of ["heights", "gates"]) {
      input(id).addEventListener("change", () => this.showLayers());
    }
  }

  /** @param {Replay} replay */
  show(replay) {
    const {data, steps} = replay;
    this.selected = null;
    element("journey").textContent = input("toy").value = "";
    input("toy").max = String(data.starts.length - 1);
    input("scrubber").max = String(steps.length);
    input("heights").disabled = !data.heights;
    input("gates").disabled = replay.gates.size === 0;
    this.offerSpeeds(steps.length);
    describeControls(replay);
    this.showNotes();
    this.stage.show(replay, this, replay.illegal ? steps.length : 0);
  }

  /** @returns {Scene} */
  scene() {
    const [heights, gates] = [input("heights"), input("gates")].map((box) => box.checked && !box.disabled);
    return {heights, gates, selected: this.selected, showsStep: true};
  }

  /** @param {number} share */
  afterDrawing(share) {
    const {replay, time, goal} = this.stage;
    this.playing = this.playing && time !== goal;
    input("scrubber").value = String(replay.step);
    element("play").textContent = this.playing ? "Pause" : "Play";
    element("status").setAttribute("aria-live", this.playing ? "off" : "polite");
    describeMoment(replay, share, Boolean(this.scene().heights));
  }

  // ---- Time ----

  /** @param {number} change */
  stepBy(change) {
    const {stage} = this;
    stage.jumpTo(this.playing ? stage.replay.step : stage.goal);
    if (stage.reducedMotion.matches) {
      stage.jumpTo(stage.goal + change);
    } else {
      stage.runTo(stage.goal + change, Math.max(4, Number(this.speed.value)));
    }
  }

  togglePlay() {
    const {stage} = this;
    if (this.playing) {
      stage.jumpTo(stage.replay.step);
      return;
    }
    if (stage.time === stage.replay.steps.length) {
      stage.jumpTo(0);
    }
    this.playing = true;
    stage.runTo(Infinity, Number(this.speed.value));
  }

  /** @param {number} change */
  changeSpeed(change) {
    const {speed} = this;
    speed.selectedIndex = clamp(speed.selectedIndex + change, 0, speed.length - 1);
    if (this.playing) {
      this.stage.runTo(Infinity, Number(speed.value));
    }
  }

  /**
   * The speed starts as the slowest that plays the plan in half a minute.
   * @param {number} steps
   */
  offerSpeeds(steps) {
    const speeds = [0.5, 1, 2, 5, 10, 30, 100, 1000, 10000, 100000];
    const offered = speeds.filter((rate) => rate <= Math.max(30, steps));
    this.speed.replaceChildren(...offered.map((rate) => new Option(`${counted(rate, "step")}/s`, String(rate))));
    this.speed.value = String(speeds.find((rate) => rate >= 2 && steps / rate <= 30));
  }

  // ---- Looking ----

  showNotes() {
    const {heights, gates} = this.scene();
    element("proof").hidden = !heights;
    element("about-gates").hidden = !gates;
  }

  showLayers() {
    this.showNotes();
    this.stage.layOut();
  }

  findFault() {
    const {stage} = this;
    const {at, cells} = stage.replay.illegal || {at: -1, cells: []};
    const cell = [at, ...cells].find((place) => place >= 0);
    if (cell !== undefined) {
      stage.view.magnify(Math.max(1, (32 * devicePixelRatio) / stage.view.scale));
      stage.view.lookAt(...stage.painter.placeOfCell(cell));
      stage.jumpTo(Infinity);
      stage.layOut();
    }
  }

  /** @param {number} toy any other number selects none */
  select(toy) {
    const {replay, view, painter} = this.stage;
    const journey = replay.data.starts[toy] === undefined ? null : replay.journey(toy);
    this.selected = journey && {toy, route: journey.route};
    element("journey").textContent = journey ? describeJourney(replay, journey) : "";
    if (journey && !view.shows(...painter.placeOfToy(toy), 0)) {
      view.lookAt(...painter.placeOfToy(toy));
    }
    this.stage.layOut();
  }

  /** @param {number} toy */
  selectAndShowNumber(toy) {
    this.select(toy);
    input("toy").value = this.selected ? String(toy) : "";
  }

  /** @param {number} change */
  selectNeighbour(change) {
    const count = this.stage.replay.at.length;
    this.selectAndShowNumber(((this.selected ? this.selected.toy + change : Math.min(change, 0)) + count) % count);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  tap(x, y) {
    this.selectAndShowNumber(this.stage.painter.toyAt(x, y));
  }
}
