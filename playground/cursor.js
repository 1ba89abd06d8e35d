"use strict";
/* global describePlace, element */
/* exported Cursor */

/** The cell that the keyboard points at. It shows from the first arrow key until the next pointer. */
class Cursor {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.row = this.col = 0;
    this.shown = false;
    stage.canvas.addEventListener("pointerdown", () => (this.shown = false));
  }

  get cell() {
    const {rows, cols} = this.stage.view;
    return Math.min(this.row, rows - 1) * cols + Math.min(this.col, cols - 1);
  }

  set cell(cell) {
    [this.col, this.row] = this.stage.painter.placeOfCell(cell);
  }

  /**
   * The next cell in a direction, or the cursor's own at the board's edge.
   * @param {number} down
   * @param {number} right
   */
  neighbour(down, right) {
    const {view, painter} = this.stage;
    const [col, row] = painter.placeOfCell(this.cell);
    const inside = row + down >= 0 && row + down < view.rows && col + right >= 0 && col + right < view.cols;
    return inside ? this.cell + down * view.cols + right : this.cell;
  }

  /** @param {number} cell */
  moveTo(cell) {
    const {stage} = this;
    this.cell = cell;
    this.shown = true;
    stage.canvas.focus({preventScroll: true});
    stage.view.reveal(this.col, this.row);
    stage.layOutSoon();
    const toy = stage.replay.at.includes(cell) ? ", toy" : "";
    const flags = ["target", "either way", "wall"].filter((_, bit) => stage.replay.flags(cell) & (2 << bit));
    element("spoken").textContent = [describePlace(stage.replay, cell) + toy, ...flags].join(", ");
  }

  /**
   * The keys that move the cursor and act on its cell. The first press of any only shows it.
   * @param {(cell: number) => void} onArrow given the next cell
   * @param {(cell: number) => void} onPress
   * @returns {Director["keys"]}
   */
  keys(onArrow, onPress) {
    /** @type {(action: () => void) => () => void} */
    const onceShown = (action) => () => (this.shown ? action() : this.moveTo(this.cell));
    const press = onceShown(() => onPress(this.cell));
    return {
      "arrowleft": onceShown(() => onArrow(this.neighbour(0, -1))),
      "arrowright": onceShown(() => onArrow(this.neighbour(0, 1))),
      "arrowup": onceShown(() => onArrow(this.neighbour(-1, 0))),
      "arrowdown": onceShown(() => onArrow(this.neighbour(1, 0))),
      " ": press,
      "enter": press,
    };
  }

  /** @param {Painter} painter */
  draw(painter) {
    if (this.shown) {
      painter.ink("text", 0.035, 2);
      painter.frame(this.cell);
    }
  }
}
