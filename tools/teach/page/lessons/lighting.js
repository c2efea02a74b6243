import * as ask from '../figure/ask.js';
import { along, onCircle, polar, unit, within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane, sheet } from '../figure/pane.js';
import { formula, note, rows, shade } from '../figure/panel.js';
import { COLORS, marker } from '../figure/scene.js';

// A cut through the ball, the eye and the light. Its x is the scene's z.
const cut = plane([10, 10, 780, 350], 6.7, [2, 0.44]);
const EYE = 4.8;
const CAMERA = { eye: [0, 0, EYE], target: [0, 0, 0], fov: 27 };
const TERMS = ['Ambient', 'Diffuse', 'Specular', 'Sum'];
const MODELS = ['Flat', 'Gouraud', 'Phong'];
const terms = TERMS.map((_, i) => plane([14 + 200 * i, 412, 172, 172]));
const models = MODELS.map((_, i) => plane([60 + 240 * i, 398, 194, 194]));

/** @param {number[]} vector In eye space. */
const inCut = ([, y, z]) => unit([z, y]);

export default lesson({
  title: 'Lighting',
  order: 90,
  text: ['Phong’s model adds three terms. They depend on the angles between the normal n, the way to the light l, and the way to the eye v.'],
  points: {
    l: { pane: cut, at: [1.7, 1.65], tone: 'orange', limit: (at) => within([Math.abs(at[1]) < 1.1 ? 1.1 : -1.1, -0.9], [5, 1.75])(at) },
    p: { pane: cut, at: polar(20), probe: true, limit: onCircle(1, -60, 72) },
  },
  controls: { shininess: { label: 'Shininess', value: 16, min: 1, max: 128, step: 1 } },

  async draw(step, { l, p }, { shininess }) {
    const isModels = step >= 4;
    const tiles = isModels ? models : terms;
    /** @type {(kept: boolean[], shading?: string, segments?: number) => import('../shell/api.js').View} */
    const viewWith = ([ambient, diffuse, specular], shading = 'phong', segments = 96) => tiles[0].view([
      { mesh: { shape: 'sphere', segments },
        material: { shading, shininess, ambient: ambient ? COLORS.blue : 0, diffuse: diffuse ? COLORS.blue : 0, specular: specular ? 0.7 : 0 } },
    ], { camera: CAMERA, background: COLORS.night, ambient: 0.25, lights: [{ type: 'point', position: [0, l[1], l[0]], color: 0.8 }] });
    const whole = viewWith([true, true, true]);
    const views = isModels ? MODELS.map((name) => viewWith([true, true, true], name.toLowerCase(), 14))
      : [...[0, 1, 2].map((term) => viewWith([0, 1, 2].map((i) => i === term))), whole].slice(0, step + 1);
    const window = await ask.windowOf(tiles[0].view([marker([0, p[1], p[0]])], { camera: { ...CAMERA, near: 1, far: 10 } }));
    const [pictures, { fragments }] = await Promise.all([Promise.all(views.map(ask.picture)), ask.pixel(whole, window.map(Math.floor))]);
    const { normal, position, ambient, color, lights: [light] } = fragments[0].shading;
    const [n, toLight] = [inCut(normal), inCut(light.towards)];
    const mirrored = along([-toLight[0], -toLight[1]], n, 2 * light.facing);
    const isLit = light.facing > 0;

    return {
      captions: [
        'Ambient light stands in for all the light that bounces about. It is the same everywhere, so by itself it makes the ball a flat disc.',
        'A slanting beam spreads over more surface, so diffuse light follows n · l, the cosine of the angle between them. It does not depend on the eye. Drag the light L.',
        'A shiny surface sends most light near r, the mirror image of l. The highlight is r · v to the power of the shininess. Drag P until r points at the eye.',
        'The three are added for red, green and blue, and each sum is limited to 1. The highlight has the light’s colour, and the other two the surface’s.',
        'How often is this worked out? Flat shading does it once a triangle. Gouraud does it at the corners and mixes the colours, so it can miss a highlight. Phong mixes the normals, and lights each pixel.',
      ],
      figure: [
        sheet.label([14, 24], 'From the side', 'muted start'), sheet.label([786, 356], 'Below: what the eye sees', 'muted end'),
        cut.clip(cut.circle([0, 0], 'blue filled', cut.scale)), cut.dot([EYE, 0]), cut.label([EYE, 0], 'eye', '', [0, 22]),
        step >= 1 && !isModels && [cut.line([p, l], 'orange thin dashed'),
          cut.arrow(p, along(p, n, 0.9), 'green', 'n'), cut.arrow(p, along(p, toLight, 0.9), 'orange', 'l')],
        step >= 2 && !isModels && [cut.line([p, [EYE, 0]], 'muted thin dashed'), cut.arrow(p, along(p, inCut(position), -0.9), '', 'v'),
          isLit && cut.arrow(p, along(p, mirrored, 1.25), 'violet', 'r')],
        pictures.flatMap((picture, i) => [
          tiles[i].picture(picture), tiles[i].frame((isModels ? MODELS : TERMS)[i], i === step ? 'bold' : 'muted'),
          !isModels && tiles[i].circle(tiles[i].fromWindow(window), 'pink'),
          !isModels && i > 0 && sheet.label([200 * i, 498], i < 3 ? '+' : '=', 'large')]),
      ],
      panel: isModels ? [rows(['Shading', 'Is lit at'], [['Flat', 'each triangle'], ['Gouraud', 'each corner'], ['Phong', 'each pixel']])] : [
        formula(['ambient  = ka · ambient light', 'diffuse  = kd · light · (n · l)', 'specular = ks · light · (r · v)^s'].slice(0, step + 1).join('\n')),
        step >= 1 && rows(['Cosine', 'At P'], [['n · l', light.facing], step >= 2 && ['r · v', isLit ? light.alignment : 'unlit']]),
        rows(['Term', 'Red, green, blue'], [ambient, light.diffuse, light.specular, color]
          .map((value, i) => i <= step && [TERMS[i], shade(value)]), step),
        note('ka, kd and ks are the surface’s colours, and s is its shininess.'),
      ],
      hidden: isModels ? ['p'] : step < 2 && ['shininess'],
    };
  },
});
