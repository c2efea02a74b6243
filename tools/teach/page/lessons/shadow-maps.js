import * as ask from '../figure/ask.js';
import { along, onCircle, polar, unit, within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane } from '../figure/pane.js';
import { formula, note, number, rows, verdict } from '../figure/panel.js';
import { COLORS, marker } from '../figure/scene.js';

const side = plane([14, 36, 520, 230], 10, [0, 1.8]);
const map = plane([556, 36, 230, 230]);
const screen = plane([14, 306, 772, 284]);
const CAMERA = { eye: [0, 4.5, 8], target: [0, 0.6, 0], fov: 26 };
const RADIUS = 0.7;
// A plain floor could not shadow itself, so the map would be fitted to the ball alone.
const FLOOR = {
  name: 'floor', mesh: { shape: 'box', size: [7, 0.1, 4], segments: 3 }, translate: [0, -0.05, 0], material: { diffuse: [0.85, 0.85, 0.8] },
};
const SHADOWS = [
  { filtered: false }, { filtered: false }, { filtered: false },
  { filtered: false, normal_offset: 0, light_offset: 0 }, { filtered: false }, { filtered: true }];
const VARIANTS = ['', '', '', ', with no offset', ', with an offset', ', with an offset and a filter'];

export default lesson({
  title: 'Shadow maps',
  order: 140,
  text: ['A point is in shadow if the light cannot see it. A z-buffer already tells what can be seen, so draw one from the light.'],
  points: {
    l: { pane: side, at: polar(130, 3.6), tone: 'orange', limit: onCircle(3.6, 30, 150) },
    b: { pane: side, at: [-0.5, 1.3], tone: 'blue', limit: within([-1.5, RADIUS], [1.5, 1.8]) },
    p: { pane: side, at: [0.8, 0], probe: true, limit: within([-3.3, 0], [3.3, 0]) },
  },
  controls: { size: { label: 'Map', value: 64, options: [32, 64, 128, 256, 1024].map((side) => [side, `${side} × ${side} texels`]) } },

  async draw(step, { l, b, p }, { size }) {
    const ball = { mesh: { shape: 'sphere', radius: RADIUS, segments: 40 }, material: { diffuse: COLORS.blue }, translate: [...b, 0] };
    const nodes = [marker(p), FLOOR, ball];
    const view = screen.view(nodes, {
      camera: CAMERA, background: COLORS.night, ambient: 0.25,
      lights: [{ type: 'directional', direction: [-l[0], -l[1], 0], color: 0.85 }],
      shadows: step >= 2 ? [{ light: 0, size, ...SHADOWS[step] }] : [],
    });
    const fromLight = map.view(nodes, {
      size: [size, size], samples: 1,
      camera: { eye: [2 * l[0], 2 * l[1], 0], target: [0, 0, 0], up: [0, 0, -1], projection: 'orthographic', height: 7.5 },
    });
    const window = await ask.windowOf(screen.view([marker(p)], { camera: { ...CAMERA, near: 1, far: 20 } }));
    const [picture, depths, lit, { fragments }] = await Promise.all([ask.picture(screen.fitted(view)), ask.stage(fromLight, 'depth'),
      ask.primitive({ ...fromLight, size: map.size }), ask.pixel(view, window.map(Math.floor))]);
    const texel = lit.corners[0].window ?? [0, 0];
    const light = fragments.find(({ node }) => node === 'floor')?.shading?.lights[0];
    const [own, stored] = light?.shadow_depths ?? [];
    const toLight = unit(l);

    return {
      captions: [
        'Lighting looks at one point at a time, and knows nothing of what is in the way. So the ball casts no shadow, and it is hard to tell how high it floats.',
        'First draw the scene from the light, and keep only the depths. Each texel of this shadow map says how far the light gets along one ray.',
        'Then draw from the eye. Each point is also projected into the map. If it is farther from the light than the depth stored there, something is in the way. Drag P into the shadow and out.',
        'A texel holds one depth for a whole slanting patch of floor. Half of the patch lies beyond that depth, so in a plain comparison the floor shadows itself. This is shadow acne.',
        'The cure is to move each point a little off its surface before it is looked up. The outline still shows the map’s texels: try a larger map.',
        'Percentage-closer filtering compares with the texels all around, and averages the answers. Averaging the depths instead would invent surfaces that are not there.',
      ],
      figure: [
        side.frame('From the side'),
        side.clip(
          side.line([[-3.5, 0], [3.5, 0]], 'muted thick'), side.circle(b, 'blue filled', RADIUS * side.scale),
          [-0.6, 0.6].map((shift) => side.arrow(along(l, [-toLight[1], toLight[0]], shift),
            along(along(l, [-toLight[1], toLight[0]], shift), toLight, -0.9), 'orange')),
          side.line([p, along(p, toLight, 9)], `dashed ${!light || step < 2 ? 'muted' : light.shadow < 0.5 ? 'red' : 'green'}`)),
        step >= 1 && [map.picture(depths), map.frame('Depths, from the light'), map.circle(map.fromWindow(texel), 'pink')],
        screen.picture(picture), screen.frame(`From the eye${VARIANTS[step] ?? ''}`), screen.circle(screen.fromWindow(window), 'pink'),
      ],
      panel: step < 2 ? [] : [
        formula('lit if own depth ≤ depth in the map'),
        light && own !== undefined ? rows(['At P', ''], [
          ['Its own depth, from the light', number(own, 4)],
          ['The depth in the map', number(stored, 4)],
          ['Share of the light', verdict(light.shadow >= 0.5, number(light.shadow), number(light.shadow))],
        ]) : note('P lies outside the map, so it counts as lit.'),
      ],
      hidden: step === 0 && ['size'],
    };
  },
});
