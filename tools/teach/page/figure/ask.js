// What lessons ask the server, with types for the parts of docs/inspect-json.md that they read.

import * as api from '../shell/api.js';

/**
 * @typedef {import('../shell/api.js').View} View
 * @typedef {{color: number[], depth: number, stencil: number}} Stored
 * @typedef {{test: string, comparison: string, left: number, right: number, passed: boolean}} Test
 * @typedef {{fate: string, depth: number, tests: Test[], stencil_op: string | null, before: Stored, after: Stored}} Sample
 * @typedef {{level: number, size: number[], fraction: number[], texels: number[][]}} Footprint
 * @typedef {{uv: number[], per_x: number[], per_y: number[], level: number, taps: number, footprints: Footprint[],
 *            color: number[]}} Lookup
 * @typedef {{towards: number[], facing: number, alignment: number, diffuse: number[], specular: number[],
 *            shadow: number, shadow_depths: number[] | null}} Light
 * @typedef {{window_weights: number[], weights: number[], w: number, position: number[], normal: number[],
 *            textures: Lookup[], ambient: number[], lights: Light[], color: number[]}} Shading
 * @typedef {{a: number, b: number, owns_ties: boolean, values: number[]}} Edge
 * @typedef {{primitive: number, node: string, edges: Edge[], shading: Shading, samples: Sample[]}} Fragment
 * @typedef {{color: number[], fragments: Fragment[], misses: Fragment[], sample_positions: number[][],
 *            passes: {before: Stored[], after: Stored[]}[]}} Pixel
 *
 * @typedef {{eye: number[], clip: number[], ndc: number[] | null, window: number[] | null, outcode: number}} Corner
 * @typedef {{plane: string, distances: number[], corners: {clip: number[], weights: number[]}[], outcodes: number[],
 *            enters: number, leaves: number}} ClipStep
 * @typedef {{steep: boolean, rise: number, run: number, steps: {x: number, y: number, term: number, moves: boolean}[]}} Walk
 * @typedef {{matrices: Record<string, number[][]>, corners: Corner[], clip_steps: ClipStep[],
 *            pieces: {clip: number[][], window: number[][]}[], walk: Walk | null, fate: string}} Primitive
 *
 * @typedef {{pixel: number[], centre: number[], color: number[], samples: number, passed: number, depth: number,
 *            stencil: number}} Cell
 * @typedef {{node: string, kind: string, window: number[][] | null}} Listed
 */

export const { picture, stage } = api;

/** @type {(view: View, pixel: number[]) => Promise<Pixel>} */
export const pixel = (view, [x, y]) => api.pixel(view, x, y);

/** @type {(view: View, number?: number) => Promise<Primitive>} */
export const primitive = async (view, number = 0) => (await api.primitive(view, number)).passes[0];

let located = { key: '', window: [0, 0] };

/**
 * Where the first corner of a view lands in its window. The last answer is kept, so that questions which depend on it
 * need not wait while something else is dragged.
 * @param {View} view
 */
export async function windowOf(view) {
  const key = JSON.stringify(view);
  if (key !== located.key) located = { key, window: (await primitive(view)).corners[0].window ?? [0, 0] };
  return located.window;
}

/**
 * The model matrix of each named node that has a mesh.
 * @type {(view: View) => Promise<Record<string, number[][]>>}
 */
export const matrices = async (view) => Object.fromEntries((await api.frame(view)).objects.map(({ name, model }) => [name, model]));

/**
 * Every pixel and primitive of a picture of up to 64 pixels a side.
 * @param {View} view
 * @returns {Promise<{cells: Cell[], primitives: Listed[], sample_positions: number[][]}>}
 */
export async function grid(view) {
  const [width, height] = view.size ?? view.scene.size;
  /** @type {any} */
  const answer = await api.grid(view, [0, 0, width, height]);
  const cells = answer.pixels.map((/** @type {object} */ cell, /** @type {number} */ i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    return { ...cell, pixel: [x, y], centre: [x + 0.5, y + 0.5] };
  });
  return { ...answer, cells };
}
