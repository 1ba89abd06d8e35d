"use strict";
/* global Flag, clamp */
/* exported Ground, contextOf, themeColor */

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} name of a variable in page.css */
function themeColor(name) {
  return getComputedStyle(document.body).getPropertyValue(`--${name}`);
}

/**
 * The pixel that each stack of colours gives, painted one over another.
 * @param {string[][]} stacks
 */
function mixPixels(stacks) {
  const canvas = document.createElement("canvas");
  canvas.width = stacks.length;
  canvas.height = 1;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {willReadFrequently: true}));
  stacks.forEach((colors, i) => {
    for (const color of colors) {
      pen.fillStyle = color;
      pen.fillRect(i, 0, 1, 1);
    }
  });
  return new Uint32Array(pen.getImageData(0, 0, stacks.length, 1).data.buffer);
}

/** What never moves. The work of drawing it follows the pixels, whatever the board's size. */
class Ground {
  /**
   * @param {Replay} replay
   * @param {View} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.canvas = document.createElement("canvas");
    const open = /** @type {number[]} */ (replay.heights.filter((height) => height !== null));
    this.low = open.reduce((a, b) => Math.min(a, b), Infinity);
    this.high = open.reduce((a, b) => Math.max(a, b), this.low + 1);
    this.withHeights = false;
  }

  /** Whether the cells are large enough for outlines. */
  get detailed() {
    return this.view.scale >= 10 * devicePixelRatio;
  }

  /** @param {number} flags */
  isTrap(flags) {
    return Boolean(this.replay.present & Flag.noTrap) && !(flags & (Flag.noTrap | Flag.wall));
  }

  /**
   * From 0 at the lowest cell to 1 at the highest.
   * @param {number} cell
   */
  altitude(cell) {
    return (Number(this.replay.heights[cell]) - this.low) / (this.high - this.low);
  }

  /** @param {number} flags */
  colorsOf(flags) {
    const plain = this.detailed ? "floor" : this.isTrap(flags) ? "trap" : flags & Flag.either ? "grid" : "floor";
    const target = this.detailed ? "target" : "target-edge";
    const base = themeColor(flags & Flag.wall ? "wall" : flags & Flag.target ? target : plain);
    return flags & Flag.fault ? [base, `${themeColor("fault")}80`] : [base];
  }

  /** @returns {(cell: number) => number} */
  pixelsOfCells() {
    const {replay} = this;
    const shares = Array.from({length: this.withHeights ? 256 : 1}, (_, level) => level / 255);
    const byHeight = mixPixels(shares.map((share) => [`hsl(${155 - 85 * share} 26% ${30 + 62 * share}%)`]));
    const byFlags = mixPixels(Array.from({length: 2 * Flag.fault}, (_, flags) => this.colorsOf(flags)));
    // A cell that is too small for an outline shows its target rather than its height.
    const covered = this.detailed ? Flag.wall : Flag.wall | Flag.target;
    return (cell) =>
      this.withHeights && !(replay.flags(cell) & covered)
        ? byHeight[Math.round(255 * this.altitude(cell))]
        : byFlags[replay.flags(cell)];
  }

  /** @param {CanvasRenderingContext2D} pen */
  fillCells(pen) {
    const {view} = this;
    // The thinnest board still gets a few pixels.
    const [left, top] = [Math.max(0, view.left), Math.max(0, view.top)];
    const width = Math.max(2, Math.round(Math.min(view.width, view.x(view.cols))) - left);
    const height = Math.max(2, Math.round(Math.min(view.height, view.y(view.rows))) - top);
    const cols = Int32Array.from({length: width}, (_, i) => clamp(view.col(left + i + 0.5), 0, view.cols - 1));
    const image = pen.createImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const pixelOf = this.pixelsOfCells();
    for (let i = 0, above = -1; i < height; i++) {
      const row = Math.floor(clamp(view.row(top + i + 0.5), 0, view.rows - 1));
      if (row === above) {
        pixels.copyWithin(i * width, (i - 1) * width, i * width);
      } else {
        cols.forEach((col, j) => (pixels[i * width + j] = pixelOf(row * view.cols + col)));
      }
      above = row;
    }
    pen.putImageData(image, left, top);
  }

  /**
   * Draws on each visible cell that passes a test, with (x, y) at the cell's corner.
   * @param {(flags: number) => boolean | number} test
   * @param {(x: number, y: number, cell: number) => void} draw
   */
  onCells(test, draw) {
    const {view} = this;
    const [endRow, endCol] = [Math.min(view.rows, view.row(view.height)), Math.min(view.cols, view.col(view.width))];
    for (let row = Math.max(0, Math.floor(view.row(0))); row < endRow; row++) {
      for (let col = Math.max(0, Math.floor(view.col(0))); col < endCol; col++) {
        const cell = row * view.cols + col;
        if (test(this.replay.flags(cell))) {
          draw(view.x(col), view.y(row), cell);
        }
      }
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawDetails(pen) {
    const size = this.view.scale;
    const line = Math.max(1, Math.round(0.04 * size));
    const inset = 1.5 * line; // so that an outline covers whole pixels
    /** @type {(x: number, y: number) => void} */
    const outline = (x, y) => pen.strokeRect(x + inset, y + inset, size + 1 - 2 * inset, size + 1 - 2 * inset);
    pen.strokeStyle = themeColor("grid");
    this.onCells((flags) => !(flags & Flag.wall), (x, y) => pen.strokeRect(x + 0.5, y + 0.5, size, size));

    if (this.withHeights) {
      pen.lineWidth = 3 * line;
      pen.strokeStyle = themeColor("target");
      const side = size + 1 - 5 * line;
      this.onCells((flags) => flags & Flag.target, (x, y) => pen.strokeRect(x + 2.5 * line, y + 2.5 * line, side, side));
    }
    pen.lineWidth = line;
    pen.strokeStyle = themeColor("target-edge");
    this.onCells((flags) => flags & Flag.target, outline);
    pen.strokeStyle = themeColor("quiet");
    pen.fillStyle = themeColor("trap");
    this.onCells((flags) => this.isTrap(flags), (x, y) => {
      pen.beginPath();
      pen.arc(x + size / 2, y + size / 2, 0.2 * size, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    });
    pen.setLineDash([0.1 * size, 0.1 * size]);
    this.onCells((flags) => flags & Flag.either, outline);
  }

  /** @param {boolean} withHeights */
  draw(withHeights) {
    this.withHeights = withHeights && this.replay.heights.length > 0;
    this.canvas.width = this.view.width;
    this.canvas.height = this.view.height;
    const pen = contextOf(this.canvas);
    this.fillCells(pen);
    if (this.detailed) {
      this.drawDetails(pen);
    }
  }
}
