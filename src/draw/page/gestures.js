"use strict";
/* exported watchGestures */

/** @typedef {{x: number, y: number}} Point on the canvas, in its own pixels */

/**
 * What one pointer does, in place of dragging the board.
 * @typedef {object} Drag
 * @property {(x: number, y: number) => void} move
 * @property {() => void} [end]
 * @property {() => void} [cancel] when a second finger comes down, or the browser takes the pointer
 */

/**
 * Lets a mouse or fingers drag, pinch and tap the canvas, and the wheel zoom it.
 * @param {HTMLCanvasElement} canvas
 * @param {object} on
 * @param {(factor: number, about: Point) => void} on.zoom
 * @param {(right: number, down: number) => void} on.pan
 * @param {(point: Point) => void} on.tap
 * @param {(point: Point) => Drag | null} on.grab
 * @param {(point: Point | null) => void} on.hover
 */
function watchGestures(canvas, on) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0; // since the first pointer went down
  /** @type {Drag | null} */
  let drag = null;

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const {left, top, width} = canvas.getBoundingClientRect();
    const ratio = canvas.width / width;
    return {x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio};
  }

  /** The middle of the first two pointers, and how far apart they are. */
  function grip() {
    const [a, b = a] = pointers.values();
    return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y))};
  }

  function cancelDrag() {
    drag?.cancel?.();
    drag = null;
  }

  canvas.addEventListener("pointerdown", (event) => {
    cancelDrag();
    travelled = pointers.size === 0 && event.button === 0 ? 0 : Infinity;
    // The middle button always drags the board.
    if (event.button <= 1) {
      pointers.set(event.pointerId, pointOf(event));
      canvas.setPointerCapture(event.pointerId);
      drag = travelled === 0 ? on.grab(pointOf(event)) : null;
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    on.hover(event.pointerType === "touch" ? null : point);
    if (!pointers.has(event.pointerId)) {
      return;
    }
    const before = grip();
    pointers.set(event.pointerId, point);
    const {x, y, span} = grip();
    travelled += Math.hypot(x - before.x, y - before.y);
    if (drag) {
      drag.move(x, y);
      return;
    }
    if (span !== before.span) {
      on.zoom(span / before.span, before);
    }
    on.pan(x - before.x, y - before.y);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !drag && travelled < 6 * devicePixelRatio) {
      on.tap(pointOf(event));
    }
    drag?.end?.();
    drag = null;
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    cancelDrag();
  });
  canvas.addEventListener("pointerleave", () => on.hover(null));
  canvas.addEventListener("wheel", (event) => {
    // A page that is taller than its window needs the wheel to scroll. A pinch on a touchpad comes
    // as a slow wheel with Ctrl.
    const {scrollHeight, clientHeight} = document.documentElement;
    if (event.ctrlKey || scrollHeight <= clientHeight) {
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
      on.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 240)), pointOf(event));
      event.preventDefault();
    }
  }, {passive: false});
}
