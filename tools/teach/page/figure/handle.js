// A point that the pointer drags and the arrow keys move.

import { ARROWS, svg } from '../shell/dom.js';
import { along } from './geometry.js';

/**
 * @typedef {import('./geometry.js').Point} Point
 *
 * @typedef {object} PointPlan
 * @property {import('./pane.js').Pane} pane
 * @property {Point} at Where it starts, in the pane's coordinates.
 * @property {string} [label] By default, its name in capitals.
 * @property {string} [tone]
 * @property {number} [snap] It keeps to multiples of this.
 * @property {boolean} [probe] It picks a pixel, and is hollow to leave that pixel in sight.
 * @property {(at: Point) => Point} [limit] Gives the nearest place that is allowed.
 */

const KEY_STRIDE = 8; // In the sheet's units.

/** @type {(matrix: DOMMatrixReadOnly, point: Point) => Point} */
function transformed(matrix, [x, y]) {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

/** @type {(plan: PointPlan, label: string) => SVGElement[]} */
function looksOf({ pane, probe }, label) {
  if (probe && pane.isPixels) {
    const half = Math.max(pane.scale / 2, 9);
    const square = { x: -half, y: -half, width: 2 * half, height: 2 * half };
    return [svg('rect', { class: 'reach', ...square }), svg('rect', { class: 'knob', ...square }),
      svg('text', { x: half + 9, y: -half - 9 }, label)];
  }
  return [svg('circle', { class: 'reach', r: 21 }), svg('circle', { class: 'knob', r: 13 }),
    svg('text', label.length === 1 && !probe ? { class: 'letter' } : { y: -28 }, label)];
}

export class Handle {
  /**
   * @param {string} name
   * @param {PointPlan} plan
   * @param {unknown} saved From the URL.
   * @param {(at: Point) => void} onMove
   */
  constructor(name, plan, saved, onMove) {
    this.name = name;
    this.plan = plan;
    this.onMove = onMove;
    this.frame = new DOMMatrix();
    const isPoint = Array.isArray(saved) && saved.length === 2 && saved.every(Number.isFinite);
    this.at = this.allowed(isPoint ? saved : plan.at);

    const label = plan.label ?? name.toUpperCase();
    this.element = svg('g', {
      class: `handle ${plan.tone ?? (plan.probe ? 'pink' : 'ink')} ${plan.probe ? 'probe' : ''}`,
      'data-point': name, tabindex: 0, role: 'application', 'aria-label': `Point ${label}. The arrow keys move it.`,
      onpointerdown: (event) => this.grab(event),
      onpointermove: (event) => this.drag(event),
      onkeydown: (event) => this.press(event),
    }, ...looksOf(plan, label));
    this.grip = [0, 0]; // From the pointer to the point, during a drag.
    this.place();
  }

  /** @param {Point} wanted */
  allowed(wanted) {
    const { pane, snap, probe, limit } = this.plan;
    let at = snap ? wanted.map((x) => Math.round(x / snap) * snap) : wanted;
    if (limit) at = limit(at);
    else at = probe && pane.isPixels ? pane.pixelAt(at).map((x) => x + 0.5) : pane.nearest(at);
    return at.map((x) => Number(x.toFixed(2)));
  }

  onSheet() {
    return this.plan.pane.toSheet(transformed(this.frame, this.at));
  }

  place() {
    this.element.setAttribute('transform', `translate(${this.onSheet().join(' ')})`);
  }

  /** @param {number[][]} [model] Its coordinates are then those of the object with this matrix. */
  rideOn(model) {
    if (model) this.frame = new DOMMatrix([0, 1, 3].flatMap((column) => [model[0][column], model[1][column]]));
    this.place();
  }

  /** @param {Point} sheetPoint */
  moveTo(sheetPoint) {
    const at = this.allowed(transformed(this.frame.inverse(), this.plan.pane.fromSheet(sheetPoint)));
    if (at.every((x, i) => x === this.at[i])) return;
    this.at = at;
    this.place();
    this.onMove(at);
  }

  /** @param {PointerEvent} event */
  pointerAt({ clientX, clientY }) {
    const toScreen = this.element.ownerSVGElement?.getScreenCTM() ?? undefined;
    return transformed(DOMMatrix.fromMatrix(toScreen).inverse(), [clientX, clientY]);
  }

  /** @param {PointerEvent} event */
  grab(event) {
    if (event.button !== 0) return;
    this.grip = along(this.onSheet(), this.pointerAt(event), -1);
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (this.element.hasPointerCapture(event.pointerId)) this.moveTo(along(this.pointerAt(event), this.grip));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { pane, snap, probe } = this.plan;
    const stride = probe && pane.isPixels ? pane.scale : snap ? snap * pane.scale : KEY_STRIDE;
    this.moveTo(along(this.onSheet(), direction, stride * (event.shiftKey ? 4 : 1)));
  }
}
