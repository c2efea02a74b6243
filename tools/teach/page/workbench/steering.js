// Turns the mouse, a finger and the keys on a picture into gestures.

import * as api from '../shell/api.js';
import { ARROWS } from '../shell/dom.js';
import { track } from '../shell/jobs.js';
import { state, update } from '../shell/state.js';
import { acrossScreen, add, arcball, distanceOf, orbit, pan, tidy, zoom } from './gestures.js';
import { choose, currentCamera, currentView, edit, editItem, frame } from './scene.js';

/**
 * @typedef {object} Rig A camera that can be steered.
 * @property {() => import('../shell/api.js').Camera} camera
 * @property {(changes: Record<string, unknown>) => void} edit
 * @property {boolean} picks Whether a place in the picture is the same place in the frame.
 *
 * @typedef {(from: number[], to: number[]) => void} Drag In half heights from the picture's centre, with y up.
 */

/** @type {Rig} */
export const MAIN_RIG = { camera: currentCamera, edit: (changes) => edit('camera', changes), picks: true };

const CLICK_SLACK = 4; // In CSS pixels.
const KEY_STEP = 0.06;

/** @type {(rig: Rig, tool: string) => Drag} */
function cameraDrag(rig, tool) {
  const start = rig.camera();
  return (from, to) => {
    const [x, y] = add(to, from, -1);
    if (tool === 'pan') rig.edit(pan(start, [x, y]));
    else rig.edit(tool === 'arcball' ? arcball(start, from, to) : orbit(start, 1.6 * x, -1.6 * y));
  };
}

/**
 * Keeps the point that was taken hold of, at `depth`, under the pointer.
 * @type {(object: number, depth: number) => Drag}
 */
function objectDrag(object, depth) {
  const camera = currentCamera();
  const start = state.objects[object]?.move ?? [0, 0, 0];
  return (from, to) => editItem('objects', object,
    { move: tidy(add(start, acrossScreen(camera, add(to, from, -1), depth)), distanceOf(camera)) });
}

/**
 * @param {number[]} pixel
 * @returns {Promise<Drag>}
 */
async function grab([x, y]) {
  const { object, depth } = await api.pick(currentView(), x, y);
  if (object < 0) return () => {};
  update({ object });
  return objectDrag(object, depth);
}

/** @type {(rig: Rig, event: PointerEvent | KeyboardEvent) => string} */
function toolFor(rig, event) {
  if (event.shiftKey || (event instanceof PointerEvent && event.button !== 0)) return 'pan';
  const tool = event.altKey ? 'move' : state.drag;
  return tool === 'move' && !rig.picks ? 'orbit' : tool;
}

/** @type {(canvas: HTMLCanvasElement, rig: Rig, size: number[], press: PointerEvent) => void} */
function followPointer(canvas, rig, [width, height], press) {
  const box = canvas.getBoundingClientRect();
  /** @param {PointerEvent} event */
  const placeOf = ({ clientX, clientY }) => (
    [clientX - box.left - box.width / 2, box.top + box.height / 2 - clientY].map((x) => 2 * x / box.height));
  /** @type {(share: number, side: number) => number} */
  const within = (share, side) => Math.max(0, Math.min(Math.floor(share * side), side - 1));
  const pixel = [within((press.clientX - box.left) / box.width, width), within((press.clientY - box.top) / box.height, height)];
  const tool = toolFor(rig, press);

  /** @type {Promise<Drag> | null} */
  let drag = null;
  const held = new AbortController();
  canvas.setPointerCapture(press.pointerId);
  canvas.addEventListener('pointermove', (event) => {
    if (!drag && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_SLACK) return;
    const started = (drag ??= tool === 'move' ? grab(pixel) : Promise.resolve(cameraDrag(rig, tool)));
    track(async () => (await started)(placeOf(press), placeOf(event)));
  }, { signal: held.signal });
  canvas.addEventListener('pointerup', () => {
    if (!drag && rig.picks && press.button === 0) track(() => choose(pixel[0], pixel[1]));
  }, { signal: held.signal });
  canvas.addEventListener('lostpointercapture', () => held.abort(), { once: true });
}

/** @type {(rig: Rig, size: number[], event: KeyboardEvent) => boolean} Whether the key was taken. */
function takeKey(rig, [width, height], event) {
  const arrow = ARROWS[event.key];
  if (arrow) {
    const tool = toolFor(rig, event);
    const drag = tool === 'move' ? objectDrag(state.object, distanceOf(rig.camera())) : cameraDrag(rig, tool);
    drag([0, 0], [arrow[0] * KEY_STEP, -arrow[1] * KEY_STEP]);
  } else if (['+', '=', '-'].includes(event.key)) {
    rig.edit(zoom(rig.camera(), event.key === '-' ? 1.1 : 1 / 1.1));
  } else if (event.key === 'Enter' && rig.picks) {
    const [x = width >> 1, y = height >> 1] = state.pixel;
    track(() => choose(x, y));
  } else {
    return false;
  }
  return true;
}

/** @type {(canvas: HTMLCanvasElement, rig: () => Rig) => void} */
export function steer(canvas, rig) {
  canvas.addEventListener('pointerdown', (event) => frame && event.isPrimary && followPointer(canvas, rig(), frame.size, event));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const notches = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / 100 : event.deltaY / 3;
    if (frame) rig().edit(zoom(rig().camera(), 1.1 ** Math.max(-3, Math.min(notches, 3))));
  }, { passive: false });
  canvas.addEventListener('keydown', (event) => {
    if (frame && !event.ctrlKey && !event.metaKey && takeKey(rig(), frame.size, event)) event.preventDefault();
  });
}
