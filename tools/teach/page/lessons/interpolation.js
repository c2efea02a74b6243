import * as ask from '../figure/ask.js';
import { middle } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane } from '../figure/pane.js';
import { brief, formula, note, rgb, rows, toned, tuple } from '../figure/panel.js';
import { checker, COLORS, CORNER_TONES, polygon, rainbow, unlit } from '../figure/scene.js';

// The plane at distance 1 from the eye.
const screen = plane([10, 10, 780, 580], (2 * 780) / 580);
const CAMERA = { eye: [0, 0, 0], target: [0, 0, -1], fov: 90, near: 0.5, far: 10 };
const TEXTURES = { tiles: { pattern: checker(6, 384, [[0.86, 0.89, 0.95], COLORS.blue]) } };

/** @type {(point: number[], distance: number) => number[]} What is seen there, at that distance. */
const behind = ([x, y], distance) => [x * distance, y * distance, -distance];

export default lesson({
  title: 'Interpolation',
  order: 70,
  text: [
    'Colours, normals and texture coordinates are given at the corners. A pixel mixes them with three weights that add up to 1: its barycentric coordinates.',
  ],
  points: {
    a: { pane: screen, at: [-1.2, -0.8], tone: 'red' },
    b: { pane: screen, at: [1.2, -0.8], tone: 'green' },
    c: { pane: screen, at: [0.4, 0.8], tone: 'blue' },
    d: { pane: screen, at: [-0.4, 0.8] },
    p: { pane: screen, at: [0.25, -0.1], probe: true },
  },
  controls: { distance: { label: 'w of C and D', value: 3, min: 1, max: 6, step: 0.1 } },

  async draw(step, { a, b, c, d, p }, { distance }) {
    const isFloor = step >= 2;
    const node = isFloor
      ? polygon([behind(a, 1), behind(b, 1), behind(c, distance), behind(d, distance)], unlit([1, 1, 1], { texture: 'tiles' }),
        { uvs: [[0, 0], [1, 0], [1, 1], [0, 1]] })
      : rainbow([a, b, c].map((corner) => behind(corner, 1)));
    const view = { ...screen.view([node], { camera: CAMERA, textures: TEXTURES }), break: step === 2 ? ['no-perspective-correction'] : [] };
    const [picture, pixel, { corners }] = await Promise.all([
      ask.picture(screen.fitted(view)), ask.pixel(view, screen.pixelAt(p)), ask.primitive(view)]);
    const shading = pixel.fragments.find(({ primitive }) => primitive === 0)?.shading;
    const parts = [[p, b, c], [a, p, c], [a, b, p]];

    return {
      captions: [
        'P cuts the triangle into three parts. A corner’s weight is the share of the area that lies opposite it. Drag P towards A, and A’s weight grows to 1.',
        'The pixel’s colour is the corners’ colours, mixed by those weights. They cost little: the three areas are the three edge functions.',
        'Now a tiled floor, whose corners C and D are farther away. Equal steps on the screen are not equal steps on the floor, so weights taken from the screen bend the tiles at the diagonal.',
        'Divide each weight by its corner’s w, and scale the three to add up to 1 again. Far corners now count for less, and the tiles run straight and shrink with distance.',
      ],
      figure: [
        step > 0 && screen.picture(picture),
        step === 0 && shading && parts.map((part, i) => screen.polygon(part, `${CORNER_TONES[i]} solid faint bare`)),
        screen.polygon([a, b, c], isFloor ? 'orange' : 'thin'),
        !isFloor && shading && parts.flatMap((part, i) => [screen.polygon(part, 'thin'),
          screen.label(middle(part), `${'ABC'[i]}: ${brief(shading.window_weights[i])}`, `large bold ${step === 0 ? CORNER_TONES[i] : 'white'}`)]),
        isFloor && screen.label([-1.3, 0.92], step === 2 ? 'Linear on the screen' : 'Perspective-correct', `start bold ${step === 2 ? 'red' : 'green'}`),
      ],
      panel: shading ? [
        formula(step < 3 ? 'value = α · A + β · B + γ · C' : 'α′ = α/wA / (α/wA + β/wB + γ/wC)'),
        rows(['Corner', 'Weight', ...(isFloor ? ['w', 'Weight used'] : [])], corners.map(({ clip }, i) => (
          [toned(`${'ABC'[i]}: ${'αβγ'[i]}`, CORNER_TONES[i]), shading.window_weights[i], ...(isFloor ? [clip[3], shading.weights[i]] : [])]))),
        step > 0 && rows(['At P', ''], [isFloor && ['Texture position', tuple(shading.textures[0].uv)], ['Colour', rgb(pixel.color)]]),
      ] : [note('P is outside the triangle ABC.')],
      hidden: !isFloor && ['d', 'distance'],
    };
  },
});
