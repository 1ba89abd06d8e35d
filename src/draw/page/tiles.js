"use strict";
/* global Flag */
/* exported Tiles, contextOf, sizeCanvas, themeColor */

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas, willReadFrequently = false) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {willReadFrequently}));
}

/**
 * Gives a blank canvas of a size. Setting the same size again would allocate it anew.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
function sizeCanvas(canvas, {width, height}) {
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, {width, height});
  }
  contextOf(canvas).clearRect(0, 0, width, height);
}

/** @param {string} name of a variable in page.css */
function themeColor(name) {
  return getComputedStyle(document.body).getPropertyValue(`--${name}`);
}

/**
 * What tiles look like.
 * @typedef {object} TileStyle
 * @property {number} side in pixels; 1 where cells are too small for outlines
 * @property {boolean} withTraps whether some cells lack a trap, so that the others show theirs
 * @property {boolean} withHeights
 * @property {string} theme any colour that differs between themes
 */

/**
 * The pixels of each kind of cell. Copying them is many times faster than drawing each cell. Under
 * the heights, a tile has clear pixels, where its height is to show.
 */
class Tiles {
  /** @param {TileStyle} style */
  constructor(style) {
    this.style = style;
    /** @type {Uint32Array[]} */
    this.byFlags = [];
    this.pen = contextOf(Object.assign(document.createElement("canvas"), {width: style.side, height: style.side}), true);
    this.byAltitude = Uint32Array.from({length: style.withHeights ? 256 : 0}, (_, level) => {
      this.pen.fillStyle = `hsl(${155 - (85 * level) / 255} 26% ${30 + (62 * level) / 255}%)`;
      this.pen.fillRect(0, 0, 1, 1);
      return this.pixels(1)[0];
    });
  }

  /** @param {number} side */
  pixels(side) {
    return new Uint32Array(this.pen.getImageData(0, 0, side, side).data.buffer);
  }

  /** @param {number} flags */
  of(flags) {
    return this.byFlags[flags] || (this.byFlags[flags] = this.draw(flags));
  }

  /** @param {number} flags */
  draw(flags) {
    const {pen} = this;
    const {side, withTraps, withHeights} = this.style;
    const detailed = side > 1;
    const isTrap = withTraps && !(flags & (Flag.noTrap | Flag.wall));
    const plain = detailed ? "floor" : isTrap ? "trap" : flags & Flag.either ? "grid" : "floor";
    const target = detailed ? "target" : "target-edge";
    pen.clearRect(0, 0, side, side);
    // A cell that is too small for an outline shows its target rather than its height.
    if (!withHeights || flags & (detailed ? Flag.wall : Flag.wall | Flag.target)) {
      pen.fillStyle = themeColor(flags & Flag.wall ? "wall" : flags & Flag.target ? target : plain);
      pen.fillRect(0, 0, side, side);
    }
    if (flags & Flag.fault) {
      pen.fillStyle = `${themeColor("fault")}80`;
      pen.fillRect(0, 0, side, side);
    }
    if (detailed && !(flags & Flag.wall)) {
      this.drawDetails(flags, isTrap);
    }
    const pixels = this.pixels(side);
    // A pixel is made either opaque or 0, so that copying needs no blending.
    const bytes = new Uint8Array(pixels.buffer);
    for (let alpha = 3; alpha < bytes.length; alpha += 4) {
      if (bytes[alpha] >= 128) {
        bytes[alpha] = 255;
      } else {
        pixels[alpha >> 2] = 0;
      }
    }
    return pixels;
  }

  /**
   * A tile has the grid's lines above it and to its left.
   * @param {number} flags
   * @param {boolean} isTrap
   */
  drawDetails(flags, isTrap) {
    const {pen} = this;
    const {side, withHeights} = this.style;
    const line = Math.max(1, Math.round(0.04 * side));
    /** @type {(color: string, inset: number, width: number) => void} */
    const outline = (color, inset, width) => {
      const edge = inset + width / 2; // so that the line covers whole pixels
      pen.strokeStyle = themeColor(color);
      pen.lineWidth = width;
      pen.strokeRect(edge, edge, side + 1 - 2 * edge, side + 1 - 2 * edge);
    };
    outline("grid", 0, 1);
    if (flags & Flag.target) {
      outline("target", line, withHeights ? 3 * line : line);
      outline("target-edge", line, line);
    }
    if (isTrap) {
      pen.strokeStyle = themeColor("quiet");
      pen.fillStyle = themeColor("trap");
      pen.lineWidth = line;
      pen.beginPath();
      pen.arc(side / 2, side / 2, 0.2 * side, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    if (flags & Flag.either) {
      pen.setLineDash([0.1 * side, 0.1 * side]);
      outline("quiet", line, line);
      pen.setLineDash([]);
    }
  }
}
