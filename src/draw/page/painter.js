"use strict";
/* global Flag, Ground, clamp, contextOf, drawLabels, sizeCanvas, themeColor */
/* exported Painter */

/** @typedef {[number, number]} Place a column and a row, which need not be whole */

/**
 * What is drawn besides the board and its toys.
 * @typedef {object} Scene
 * @property {boolean} [heights] a change takes a new lay-out
 * @property {boolean} [gates]
 * @property {boolean} [showsStep] whether the latest step's toys and routes stand out
 * @property {{toy: number, route: number[]} | null} [selected]
 * @property {(painter: Painter) => void} [under] draws beneath the toys
 * @property {(painter: Painter) => void} [over]
 */

/** Draws a moment of a replay over its ground. */
class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   * @param {View} view
   */
  constructor(canvas, replay, view) {
    this.canvas = canvas;
    this.pen = contextOf(canvas);
    this.replay = replay;
    this.view = view;
    this.ground = new Ground(replay, view);
    this.share = 1; // of the latest step that is done
    /** @type {Map<number, number[]>} */
    this.routes = new Map(); // of that step
    this.size = 1; // of a toy's square, in pixels
    /** @type {Map<string, HTMLCanvasElement>} */
    this.sprites = new Map(); // of toys, by colour
  }

  /**
   * Draws the ground anew, after a change of replay, view or theme.
   * @param {Replay} replay
   * @param {boolean} withHeights
   */
  layOut(replay, withHeights) {
    const {view, ground} = this;
    this.replay = replay;
    sizeCanvas(this.canvas, view);
    ground.draw(replay, withHeights);

    // Where cells are tiny, toys and targets outgrow them, as far as the room between toys allows.
    const spacing = view.scale * Math.sqrt(replay.data.cells.length / Math.max(1, replay.at.length));
    const thin = Math.min(view.rows, view.cols) * view.scale < 10 * devicePixelRatio;
    const wanted = clamp(thin ? Infinity : 0.4 * spacing, 1, 10 * devicePixelRatio);
    this.size = Math.max(view.scale, wanted);
    this.sprites.clear();
    if (this.size > view.scale) {
      const pen = contextOf(ground.canvas);
      const side = 0.8 * this.size;
      pen.fillStyle = themeColor("target-edge");
      ground.onCells((flags) => flags & Flag.target, (x, y) => {
        pen.fillRect(x + (view.scale - side) / 2, y + (view.scale - side) / 2, side, side);
      });
    }
  }

  /**
   * @param {number} cell
   * @returns {Place}
   */
  placeOfCell(cell) {
    return [this.replay.col(cell), this.replay.row(cell)];
  }

  /** @param {number} toy */
  placeOfToy(toy) {
    const route = this.routes.get(toy);
    return route ? this.replay.along(route, this.share) : this.placeOfCell(this.replay.at[toy]);
  }

  /**
   * @param {Place} place
   * @returns {[number, number]}
   */
  pointOf([col, row]) {
    return [this.view.x(col + 0.5), this.view.y(row + 0.5)];
  }

  /**
   * The nearest toy within reach of a point on the canvas, or -1.
   * @param {number} x
   * @param {number} y
   */
  toyAt(x, y) {
    let [nearest, least] = [-1, Math.max(0.5 * this.size, 12 * devicePixelRatio)];
    for (let toy = 0; toy < this.replay.at.length; toy++) {
      const [toyX, toyY] = this.pointOf(this.placeOfToy(toy));
      const distance = Math.hypot(toyX - x, toyY - y);
      if (distance < least) {
        [nearest, least] = [toy, distance];
      }
    }
    return nearest;
  }

  /**
   * Sets the pen's colour, and its width as a share of a toy's square.
   * @param {string} color
   * @param {number} width
   */
  ink(color, width, leastPixels = 1) {
    this.pen.fillStyle = this.pen.strokeStyle = themeColor(color);
    this.pen.lineWidth = Math.max(width * this.size, leastPixels * devicePixelRatio);
  }

  /**
   * @param {Place} place
   * @param {number} radius
   */
  circle(place, radius) {
    this.pen.beginPath();
    this.pen.arc(...this.pointOf(place), radius, 0, 2 * Math.PI);
  }

  /** @param {number[]} route */
  line(route) {
    this.pen.beginPath();
    route.forEach((cell) => this.pen.lineTo(...this.pointOf(this.placeOfCell(cell))));
    this.pen.stroke();
  }

  /**
   * An arrow from the rim of a toy to the middle of another cell, or as far as its height's number.
   * @param {number} from
   * @param {number} to
   */
  arrow(from, to) {
    const {pen, size} = this;
    const [[x, y], [endX, endY]] = [from, to].map((cell) => this.pointOf(this.placeOfCell(cell)));
    const length = Math.hypot(endX - x, endY - y) - (this.ground.withHeights ? 0.16 * size : 0);
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(endY - y, endX - x));
    pen.fillRect(0.36 * size, -0.04 * size, length - 0.55 * size, 0.08 * size);
    pen.beginPath();
    pen.moveTo(length, 0);
    pen.lineTo(length - 0.26 * size, 0.16 * size);
    pen.lineTo(length - 0.26 * size, -0.16 * size);
    pen.fill();
    pen.restore();
  }

  /** @param {number} cell */
  frame(cell) {
    const [x, y] = this.pointOf(this.placeOfCell(cell));
    this.pen.strokeRect(x - 0.45 * this.size, y - 0.45 * this.size, 0.9 * this.size, 0.9 * this.size);
  }

  /** @param {NonNullable<Step["tones"]>} tones */
  drawTones({rows, cols, to_rows, to_cols}) {
    const {view, pen, share} = this;
    const width = Math.max(1, 0.4 * view.scale);
    const [left, top] = [Math.max(0, view.left), Math.max(0, view.top)];
    const [right, bottom] = [Math.min(view.width, view.x(view.cols)), Math.min(view.height, view.y(view.rows))];
    this.ink("tone", 0);
    rows.forEach((row, i) => {
      pen.fillRect(left, view.y(row + share * (to_rows[i] - row) + 0.5) - width / 2, right - left, width);
    });
    cols.forEach((col, i) => {
      pen.fillRect(view.x(col + share * (to_cols[i] - col) + 0.5) - width / 2, top, width, bottom - top);
    });
  }

  /**
   * A picture of one toy. Copying it is several times faster than drawing each circle.
   * @param {string} color
   */
  spriteOf(color) {
    const {size} = this;
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = Math.round(size);
    const pen = contextOf(sprite);
    const small = size < 12 * devicePixelRatio;
    pen.fillStyle = themeColor(color);
    pen.strokeStyle = themeColor(small ? "floor" : "toy-edge");
    pen.lineWidth = Math.max(0.06 * size, devicePixelRatio);
    pen.arc(sprite.width / 2, sprite.width / 2, (small ? 0.36 : 0.3) * size, 0, 2 * Math.PI);
    pen.stroke();
    pen.fill();
    this.sprites.set(color, sprite);
    return sprite;
  }

  /**
   * @param {string} color
   * @param {(toy: number) => boolean} test
   */
  drawToys(color, test) {
    const {pen, view, size} = this;
    const sprite = size < 5 ? null : this.sprites.get(color) || this.spriteOf(color);
    pen.fillStyle = themeColor(color);
    pen.beginPath();
    for (let toy = 0; toy < this.replay.at.length; toy++) {
      const place = test(toy) && this.placeOfToy(toy);
      if (!place || !view.shows(...place, size)) {
        continue;
      }
      const [x, y] = this.pointOf(place);
      if (!sprite) {
        pen.fillRect(x - size / 2, y - size / 2, size, size);
      } else if (sprite.width === view.scale && place.every(Number.isInteger)) {
        pen.rect(x - view.scale / 2, y - view.scale / 2, view.scale, view.scale);
      } else {
        pen.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.width / 2));
      }
    }
    // Toys that rest on whole cells are faster still as windows on one pattern.
    if (sprite) {
      const pattern = /** @type {CanvasPattern} */ (pen.createPattern(sprite, "repeat"));
      pattern.setTransform({e: view.left % view.scale, f: view.top % view.scale});
      pen.fillStyle = pattern;
      pen.fill();
    }
  }

  /**
   * Ticks some toys, so that colour is not all that tells them apart.
   * @param {(toy: number) => boolean} test
   */
  drawTicks(test) {
    const {pen, size} = this;
    this.ink("page", 0.06);
    pen.beginPath();
    this.replay.at.forEach((cell, toy) => {
      if (test(toy) && this.view.shows(...this.placeOfCell(cell), size)) {
        const [x, y] = this.pointOf(this.placeOfCell(cell));
        pen.moveTo(x - 0.15 * size, y + 0.02 * size);
        pen.lineTo(x - 0.04 * size, y + 0.13 * size);
        pen.lineTo(x + 0.16 * size, y - 0.08 * size);
      }
    });
    pen.stroke();
  }

  /** A number in the middle of each cell, and so on any toy that stands there. */
  drawHeights() {
    const {pen, ground, replay} = this;
    const size = this.view.scale;
    const taken = new Set(Array.from(replay.at).filter((_, toy) => this.share === 1 || !this.routes.has(toy)));
    pen.save();
    pen.font = `600 ${Math.max(0.26 * size, 11 * devicePixelRatio)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    ground.onCells((flags) => !(flags & Flag.wall), (x, y, cell) => {
      pen.fillStyle = taken.has(cell) || ground.altitude(cell) > 0.25 ? "#000" : "#fff";
      pen.fillText(String(replay.heights[cell]), x + size / 2, y + size / 2, 0.8 * size);
    });
    pen.restore();
  }

  /** A diamond on each cell with gates, which is large where there are several. */
  drawGates() {
    const {pen} = this;
    this.ink("page", 0.03);
    pen.fillStyle = themeColor("text");
    for (const [cell, times] of this.replay.gates) {
      const [x, y] = this.pointOf(this.placeOfCell(cell));
      const reach = times.length > 1 ? Math.max(0.45 * this.size, 9 * devicePixelRatio) : 0.17 * this.size + 1;
      pen.beginPath();
      [[-reach, 0], [0, -reach], [reach, 0], [0, reach]].forEach(([right, down]) => pen.lineTo(x + right, y + down));
      pen.closePath();
      pen.stroke();
      pen.fill();
    }
  }

  /** @param {{toy: number, route: number[]}} selected */
  drawSelection({toy, route}) {
    const {pen, view} = this;
    const place = this.placeOfToy(toy);
    const radius = Math.max(0.45 * this.size, 7 * devicePixelRatio);
    this.ink("text", 0.05, 2);
    this.circle(place, radius);
    pen.stroke();
    const [endX, endY] = this.pointOf(this.placeOfCell(route[route.length - 1]));
    pen.strokeRect(endX - radius, endY - radius, 2 * radius, 2 * radius);

    const [x, y] = this.pointOf(place);
    const height = 18 * devicePixelRatio;
    pen.font = `600 ${0.72 * height}px system-ui, sans-serif`;
    const width = pen.measureText(String(toy)).width + height / 2;
    const left = x + radius + width > view.width ? x - radius - width : x + radius;
    const top = y - radius - height < 0 ? y + radius : y - radius - height;
    pen.fillRect(left, top, width, height);
    this.ink("page", 0);
    pen.fillText(String(toy), left + height / 4, top + 0.76 * height);
  }

  /** @param {Verdict} verdict */
  drawIllegalStep(verdict) {
    const {pen, size, replay} = this;
    const {cells, at} = verdict;
    const moves = ["moves", "rounds"].includes(replay.data.kind) ? replay.movesAtFault(verdict) : null;
    // Among hundreds of tiny marks, the cell at fault would be lost.
    const crowded = at >= 0 && cells.length > 100 && !this.ground.detailed;
    const marked = moves ? moves.flat() : crowded ? [at] : cells;
    this.ink("illegal", 0.06);
    marked.filter((cell) => cell >= 0).forEach((cell) => this.frame(cell));
    moves?.filter(([from, to]) => from >= 0 && to >= 0 && from !== to).forEach(([from, to]) => this.arrow(from, to));
    if (at >= 0) {
      this.circle(this.placeOfCell(at), Math.max(0.62 * size, 16 * devicePixelRatio));
      this.ink("page", 0.16, 8);
      pen.stroke();
      this.ink("illegal", 0.1, 4);
      pen.stroke();
    }
  }

  /**
   * @param {number} share of the replay's latest step that is done
   * @param {Scene} scene
   */
  draw(share, {selected, gates, showsStep, under, over}) {
    const {replay, pen, view} = this;
    const illegal = replay.step === replay.steps.length && share === 1 ? replay.illegal : null;
    const step = (!illegal && replay.steps[replay.step - 1]) || {legs: []};
    const routes = (this.routes = replay.routes(step));
    const shown = showsStep ? [...routes].filter(([, route]) => route[0] !== route[1]) : [];
    const moving = new Set(shown.map(([toy]) => toy));
    /** @param {number} toy */
    const finished = (toy) => !moving.has(toy) && replay.hasFinished(toy);
    this.share = share;
    pen.clearRect(0, 0, view.width, view.height);
    pen.drawImage(this.ground.canvas, 0, 0);
    pen.lineJoin = "round";
    if (step.tones) {
      this.drawTones(step.tones);
    }
    this.ink("moving", 0.08, 0);
    shown.forEach(([, route]) => this.line(route));
    under?.(this);
    if (selected) {
      this.ink("text", 0.1, 2);
      this.line(selected.route);
    }
    this.drawToys("toy", (toy) => !moving.has(toy) && !finished(toy));
    this.drawToys("finished", finished);
    this.drawToys("moving", (toy) => moving.has(toy));
    if (this.ground.withHeights && view.scale >= 28 * devicePixelRatio) {
      this.drawHeights();
    } else if (this.size >= 16 * devicePixelRatio) {
      this.drawTicks(finished);
    }
    if (replay.isHolding(share) && this.size >= 5) {
      this.ink("held", 0.08);
      for (const toy of routes.keys()) {
        this.circle(this.placeOfToy(toy), 0.42 * this.size);
        pen.stroke();
      }
    }
    if (gates) {
      this.drawGates();
    }
    over?.(this);
    drawLabels(pen, view);
    if (illegal) {
      this.drawIllegalStep(illegal);
    }
    if (selected) {
      this.drawSelection(selected);
    }
  }
}
