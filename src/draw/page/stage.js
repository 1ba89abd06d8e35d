"use strict";
/* global Painter, View, clamp, describeLegend, describePlace, element, watchGestures */
/* exported Stage, bindButtons */

/**
 * Whatever is in charge of the stage: the replay's controls, or a mode of the playground.
 * @typedef {object} Director
 * @property {Record<string, () => void>} keys by name in lower case, perhaps after "ctrl ", "shift " or both
 * @property {() => Scene} scene what to draw besides the board
 * @property {(share: number) => void} [afterDrawing] given the share of the latest step that is done
 * @property {(x: number, y: number) => void} [tap]
 * @property {(x: number, y: number) => Drag | null} [grab] null lets the pointer drag the board
 */

/** @param {Record<string, () => void>} actions by the id of a button */
function bindButtons(actions) {
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", () => action());
  }
}

/**
 * Whether the control that has the focus has its own meaning for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function keepsKey(target, key) {
  /** @param {string} selector */
  const is = (selector) => target instanceof Element && target.matches(selector);
  return (
    is("dialog[open], dialog[open] *") ||
    (is("[type=number]") && !/^([a-z]|escape)$/.test(key)) ||
    (is("select") && /^(home|end|arrow.*)$/.test(key)) ||
    (/^( |enter)$/.test(key) && !is("body, canvas, [type=range]"))
  );
}

/** The canvas: which replay it shows, which part of the board, and at what time. */
class Stage {
  /** @param {Replay} replay */
  constructor(replay) {
    this.canvas = /** @type {HTMLCanvasElement} */ (element("board"));
    this.replay = replay;
    this.view = new View(replay.data.rows, replay.data.cols);
    this.painter = new Painter(this.canvas, replay, this.view);
    /** @type {Director} */
    this.director = {keys: {}, scene: () => ({})};
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    // Time is counted in steps. It runs toward `goal`, and rests there.
    this.time = this.goal = 0;
    this.rate = 1; // steps in a second
    this.frame = this.layOutFrame = 0; // requests for animation frames
    /** @type {Point | null} */
    this.hovered = null;
    this.listen();
  }

  /**
   * @param {Replay} replay
   * @param {Director} director
   * @param {number} step
   */
  show(replay, director, step) {
    this.replay = replay;
    this.director = director;
    this.view.reshape(replay.data.rows, replay.data.cols);
    this.time = this.goal = step;
    describeLegend(replay);
    this.layOut();
  }

  render() {
    const {replay, director} = this;
    replay.seek(Math.ceil(this.time));
    const share = this.reducedMotion.matches ? 1 : 1 - (replay.step - this.time);
    this.painter.draw(share, director.scene());
    director.afterDrawing?.(share);
    this.namePlace();
  }

  namePlace() {
    const cell = this.hovered ? this.view.cellAt(this.hovered.x, this.hovered.y) : -1;
    element("place").hidden = cell < 0;
    element("place").textContent = cell < 0 ? "" : describePlace(this.replay, cell, this.director.scene());
  }

  // ---- Time ----

  /** @param {number} step */
  jumpTo(step) {
    this.time = this.goal = clamp(step, 0, this.replay.steps.length);
    this.render();
  }

  /**
   * @param {number} step
   * @param {number} rate
   */
  runTo(step, rate) {
    this.goal = clamp(step, 0, this.replay.steps.length);
    this.rate = rate;
    this.animate(performance.now());
  }

  /** @param {number} since */
  animate(since) {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame((now) => {
      const {time, goal} = this;
      const reach = (clamp(now - since, 0, 250) / 1000) * this.rate;
      this.time = clamp(goal, time - reach, time + reach);
      this.render();
      if (this.time !== goal) {
        this.animate(now);
      }
    });
  }

  // ---- Looking ----

  layOut() {
    const {width, height} = element("stage").getBoundingClientRect();
    this.view.resize(width * devicePixelRatio, height * devicePixelRatio);
    this.painter.layOut(this.replay, Boolean(this.director.scene().heights));
    this.render();
  }

  /** Many changes of the view may come within one frame. */
  layOutSoon() {
    cancelAnimationFrame(this.layOutFrame);
    this.layOutFrame = requestAnimationFrame(() => this.layOut());
  }

  /**
   * Zooms about a point, or else the middle. A selected toy stays in view.
   * @param {number} factor
   * @param {Point} [point]
   */
  zoomBy(factor, point) {
    const {selected} = this.director.scene();
    this.view.magnify(factor, point);
    if (selected && point) {
      this.view.reveal(...this.painter.placeOfToy(selected.toy));
    } else if (selected) {
      this.view.lookAt(...this.painter.placeOfToy(selected.toy));
    }
    this.layOutSoon();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.view.pan(right, down);
    this.layOutSoon();
  }

  // ---- Events ----

  /** The ratio changes, with no change of size, when the window moves to another screen. */
  watchPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      this.layOut();
      this.watchPixelRatio();
    }, {once: true});
  }

  listen() {
    const {view} = this;
    /** @type {Record<string, () => void>} */
    const keys = {
      "z": () => this.zoomBy(2),
      "x": () => this.zoomBy(0.5),
      "0": () => this.zoomBy(0),
      "shift arrowleft": () => this.pan(view.width / 5, 0),
      "shift arrowright": () => this.pan(-view.width / 5, 0),
      "shift arrowup": () => this.pan(0, view.height / 5),
      "shift arrowdown": () => this.pan(0, -view.height / 5),
    };
    bindButtons({"zoom-in": keys.z, "zoom-out": keys.x, "fit": keys[0]});
    document.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const ctrl = event.ctrlKey || event.metaKey ? "ctrl " : "";
      const all = {...keys, ...this.director.keys};
      const action = (event.shiftKey && all[`${ctrl}shift ${key}`]) || all[ctrl + key];
      if (action && !keepsKey(event.target, key) && !event.altKey) {
        event.preventDefault();
        action();
      }
    });
    watchGestures(this.canvas, {
      zoom: (factor, point) => this.zoomBy(factor, point),
      pan: (right, down) => this.pan(right, down),
      tap: ({x, y}) => this.director.tap?.(x, y),
      grab: ({x, y}) => this.director.grab?.(x, y) || null,
      hover: (point) => {
        this.hovered = point;
        this.namePlace();
      },
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.layOut());
    new ResizeObserver(() => this.layOut()).observe(element("stage"));
    this.watchPixelRatio();
  }
}
