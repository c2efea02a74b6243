import * as ask from '../figure/ask.js';
import { degreesOf, onCircle, polar, rectangle, within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane, sheet } from '../figure/pane.js';
import { matrix } from '../figure/panel.js';
import { COLORS, marker, polygon, turn, unlit } from '../figure/scene.js';

const world = plane([10, 10, 780, 580], 9, [1.7, 2.9]);
const PARTS = [['base', 'violet'], ['arm', 'blue'], ['forearm', 'orange'], ['finger', 'green']];
const [ARM, FOREARM, FINGER] = [3, 2.4, 1.3];

/** @type {(length: number, width: number) => number[][]} It lies along x, with its joint at the origin. */
const limb = (length, width) => [[-width, 0], [0, -width], [length, -width / 2], [length, width / 2], [0, width]];
const SHAPES = [rectangle([-0.9, -0.6], [0.9, 0]), limb(ARM, 0.4), limb(FOREARM, 0.3), [[0.7, 0.45], [0, 0.1], [0, -0.1], [0.7, 0.2], [FINGER, 0]]];
const MESHES = PARTS.map(([name, tone], i) => ({ name, ...polygon(SHAPES[i], unlit(COLORS[tone], { depth_test: 'always' })) }));

export default lesson({
  title: 'Hierarchies',
  order: 170,
  text: ['Each part is placed relative to its parent. Its matrix in the world is the parent’s, times its own. So whatever moves a part carries all its children along.'],
  // Each of the last three is in the coordinates of the joint that it turns about.
  points: {
    base: { pane: world, at: [-1, 0.6], snap: 0.1, label: 'base', tone: 'violet', limit: within([-2, 0], [2, 1]) },
    arm: { pane: world, at: polar(65, ARM), label: 'arm', tone: 'blue', limit: onCircle(ARM, 20, 105) },
    forearm: { pane: world, at: polar(-50, FOREARM), label: 'forearm', tone: 'orange', limit: onCircle(FOREARM, -130, 20) },
    finger: { pane: world, at: polar(25, FINGER), label: 'finger', tone: 'green', limit: onCircle(FINGER, 0, 70) },
  },

  async draw(step, { base, arm, forearm, finger }) {
    const joints = [[...base, 0], [0, 0, 0], [ARM, 0, 0], [FOREARM, 0, 0]];
    const angles = [0, ...[arm, forearm, finger].map(degreesOf)];
    const parts = MESHES.map((mesh, i) => ({ ...mesh, translate: joints[i], rotate: turn(angles[i]) }));
    const twin = { ...parts[3], name: 'twin', rotate: turn(-angles[3]), scale: [1, -1, 1] };
    const last = Math.min(step, 3);
    /** @type {(i: number) => import('../figure/scene.js').MaybeNode[]} Part i with its children, and its joint. */
    const branch = (i) => (i > last ? [] : [
      { ...parts[i], children: branch(i + 1) },
      { ...marker([0, 0]), name: `${PARTS[i][0]} joint`, translate: joints[i] },
      i === 3 && step >= 4 && twin]);
    const view = world.view(branch(0), { transparency: 'ordered' });
    const [picture, models, own] = await Promise.all([
      ask.picture(world.fitted(view)), ask.matrices(view), ask.matrices(world.view([...parts, twin]))]);
    const name = step >= 4 ? 'twin' : PARTS[last][0];
    const path = PARTS.slice(0, last + 1).map(([part], i) => (i === last ? name : part));

    return {
      captions: [
        'The base is the root. It has no parent, so its own matrix places it in the world. Drag it.',
        'The arm is a child of the base. It is modelled along x with its joint at the origin, so its own matrix is just a rotation. Move the base, and that matrix stays the same.',
        'The forearm’s own matrix turns it and moves it to the end of the arm, in the arm’s coordinates. Turn the arm: the forearm’s own matrix stays, and that in the world changes.',
        'A finger hangs from the forearm. The renderer walks down the tree with one multiplication for each node, and draws each mesh with the product so far.',
        'Its twin is the same mesh under a second node, whose matrix mirrors it. A mesh is stored once, however many nodes use it.',
      ],
      figure: [
        world.grid(), world.axes(), world.picture(picture), world.clip(world.basis(models[name])),
        [...PARTS, ['twin', 'green']].slice(0, step + 1).flatMap(([part, tone], i) => {
          const [x, y] = [620 + 22 * Math.min(i, 3), 380 + 32 * i];
          return [i > 0 && sheet.line([[x - 16, y - (i > 3 ? 32 : 18)], [x - 16, y], [x - 5, y]], 'muted thin'),
            sheet.label([x, y], part, `start ${tone} ${part === name ? 'bold' : ''}`)];
        }),
      ],
      panel: [matrix(`The ${name}’s own matrix`, own[name]), matrix(`In the world: ${path.join(' · ')}`, models[name])],
      hidden: PARTS.slice(last + 1).map(([part]) => part),
      frames: Object.fromEntries(PARTS.slice(1).map(([part]) => [part, models[`${part} joint`]])),
    };
  },
});
