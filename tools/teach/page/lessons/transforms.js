import * as ask from '../figure/ask.js';
import { degreesOf, onCircle, polar, rectangle, within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane } from '../figure/pane.js';
import { matrix, note } from '../figure/panel.js';
import { COLORS, polygon, turn, unlit } from '../figure/scene.js';

const world = plane([10, 10, 780, 580], 7.6, [1.7, 2.05]);
const HOUSE = [[0, 0], [1, 0], [1, 1], [0.5, 1.5], [0, 1]];
const DOOR = rectangle([0.55, 0], [0.85, 0.6]);
const DIAL = 2.6;

// The factors of each step, as they are written: the last one acts first.
const PRODUCTS = ['', 'S', 'RS', 'TRS', 'T', 'RT', 'SRT'];

/**
 * Nests one node for each factor, so that the scene graph multiplies them.
 * @param {string} product
 * @param {Record<string, object>} factors
 * @param {number[]} color
 */
function house(product, factors, color, opacity = 1) {
  const paint = { opacity, blend: 'alpha' };
  const parts = [{ name: `house ${product}`, ...polygon(HOUSE, unlit(color, paint)) }, polygon(DOOR, unlit(COLORS.night, paint))];
  return [...product].reduceRight((child, name) => ({ ...factors[name], children: [child] }), { children: parts });
}

export default lesson({
  title: 'Transforms',
  order: 10,
  text: [
    'A matrix places an object. Its columns say where the object’s axes and its origin go.',
    'Matrices combine by multiplication. The one on the right acts first, and the order matters.',
  ],
  points: {
    s: { pane: world, at: [1.6, 0.8], snap: 0.1, tone: 'violet', limit: within([-1.9, -0.6], [3, 3]) },
    r: { pane: world, at: polar(50, DIAL), tone: 'violet', limit: onCircle(DIAL, -14, 135) },
    t: { pane: world, at: [3.2, 0.4], snap: 0.1, tone: 'violet' },
  },

  async draw(step, { s, r, t }) {
    const angle = degreesOf(r);
    const factors = { S: { scale: [...s, 1] }, R: { rotate: turn(angle) }, T: { translate: [...t, 0] } };
    const product = PRODUCTS[step] ?? '';
    const isSecond = step > 3;
    const color = isSecond ? COLORS.orange : COLORS.blue;
    const view = world.view([
      step > 0 && house(product.slice(1), factors, color, 0.22),
      isSecond && house('TRS', factors, COLORS.blue, 0.6),
      house(product, factors, color),
    ], { transparency: 'ordered' });
    const [picture, models] = await Promise.all([ask.picture(world.fitted(view)), ask.matrices(view)]);
    const written = [...product].join(' · ') || 'identity';

    return {
      captions: [
        'The house is modelled around its own origin. With the identity matrix, its x and y axes are the world’s.',
        'Scale first. Drag S: the first two columns stretch, and the origin stays where it is.',
        'Then rotate. Drag R: every rotation turns about the world’s origin, and the house is still there.',
        'Translate last. Drag T: only the fourth column changes. T · R · S is the usual order, since each factor then does just what its name says.',
        'Now the same three matrices, the other way round. Translate first, and the house leaves the origin.',
        'The rotation still turns about the world’s origin, so it swings the house round as if on a string.',
        'The scale still works along the world’s axes. It moves the house and skews it: its axes are no longer at right angles.',
      ],
      figure: [
        world.grid(), world.axes(), world.picture(picture),
        product.includes('S') && world.polygon(rectangle([0, 0], s), 'violet thin dashed'),
        product.includes('R') && [world.line([[0, 0], r], 'violet thin dashed'),
          world.line(Array.from({ length: 31 }, (_, i) => polar((angle * i) / 30, DIAL)), 'violet thin dashed'),
          world.label(r, `${angle}°`, 'violet', [0, -32])],
        product.includes('T') && world.line([[0, 0], t], 'violet thin dashed'),
        world.clip(world.basis(models[`house ${product}`])),
        world.label([-1.9, 4.55], `M = ${written}`, `start large bold ${isSecond ? 'orange' : 'blue'}`),
      ],
      panel: [
        matrix(`M = ${written}`, models[`house ${product}`]),
        isSecond ? matrix('T · R · S, for the blue house', models['house TRS'])
          : note('The red arrow is the first column, the green arrow the second, and their foot the fourth.'),
      ],
      hidden: ['s', 'r', 't'].filter((name) => !product.includes(name.toUpperCase())),
    };
  },
});
