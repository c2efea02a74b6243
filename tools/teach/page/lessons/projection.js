import * as ask from '../figure/ask.js';
import { between, degreesOf, onCircle, polar, rectangle, within } from '../figure/geometry.js';
import { lesson } from '../figure/lesson.js';
import { plane } from '../figure/pane.js';
import { matrix, rows, tuple } from '../figure/panel.js';
import { COLORS, line, marker, unlit } from '../figure/scene.js';

// From the side, with the distance along the line of sight, -z, to the right.
const side = plane([20, 34, 760, 280], 13.6, [6, 0]);
const cube = plane([20, 354, 320, 236], 3.2);
const screen = plane([400, 354, 380, 236]);

const POSTS = ['red', 'orange', 'green', 'blue', 'violet'].map((tone, i) => ({ tone, distance: 3 + 2 * i }));
const [FOOT, TOP] = [-0.55, 0.25];
const POST = { shape: 'box', size: [0.16, TOP - FOOT, 0.16] };

export default lesson({
  title: 'Projection',
  order: 20,
  text: [
    'Far things look small because x and y are divided by the distance. A matrix cannot divide, so it puts the distance in w, and a later step divides by that.',
  ],
  points: {
    p: { pane: side, at: [8, 1], snap: 0.1, tone: 'pink', limit: within([0.5, -2.2], [12.5, 2.2]) },
    near: { pane: side, at: [2, -1.6], snap: 0.1, label: 'near', limit: within([0.2, -1.6], [5, -1.6]) },
    far: { pane: side, at: [12, -1.6], snap: 0.1, label: 'far', limit: within([5.5, -1.6], [12.5, -1.6]) },
    fov: { pane: side, at: polar(12, 5.5), label: 'fov', limit: onCircle(5.5, 5, 22) },
  },

  async draw(step, { p, near: [near], far: [far], fov }) {
    const isParallel = step >= 5;
    const lens = isParallel ? { projection: 'orthographic', height: 2 * fov[1] } : { fov: 2 * degreesOf(fov) };
    const view = screen.view([
      marker([0, p[1], -p[0]]),
      ...POSTS.map(({ tone, distance }) => line([[-0.75, FOOT, -distance], [-0.75, TOP, -distance]], COLORS[tone])),
      ...POSTS.flatMap(({ tone, distance }) => [-0.75, 0.75].map((x) => (
        { mesh: POST, material: unlit(COLORS[tone]), translate: [x, (FOOT + TOP) / 2, -distance] }))),
      { mesh: { shape: 'sphere', radius: 0.15, segments: 24 }, material: unlit(COLORS.pink), translate: [0, p[1], -p[0]] },
    ], { camera: { eye: [0, 0, 0], target: [0, 0, -1], near, far, ...lens } });
    const [picture, [point, ...posts]] = await Promise.all([
      ask.picture(screen.fitted(view)), Promise.all([p, ...POSTS].map((_, i) => ask.primitive(view, i)))]);
    const [{ eye, clip, ndc, window }] = point.corners;

    /** @type {(distance: number, sign: number) => number[]} */
    const rim = (distance, sign) => [distance, sign * fov[1] * (isParallel ? 1 : distance / fov[0])];
    const source = [0, isParallel ? p[1] : 0];
    const image = between(source, p, near / p[0]);
    return {
      captions: [
        'In eye space the eye is at the origin and looks along −z. It sees the frustum: a pyramid, cut off by the near and far planes. All the posts are equally tall.',
        'The ray from P to the eye crosses the near plane. By similar triangles, its height there is y · near / distance. Drag P twice as far away, and that height halves.',
        'The matrix takes P to clip space. Its last row copies −z, the distance, into w. P is in view if its x, y and z all lie between −w and w.',
        'Dividing by w turns the frustum into a cube, and rays from the eye into parallel lines. Evenly spaced posts crowd towards the far side. Drag the near plane in, and they crowd more.',
        'The viewport stretches the cube’s x and y over the picture’s pixels. Its z becomes the depth, from 0 to 1.',
        'An orthographic matrix leaves w at 1. The rays are parallel from the start, so nothing shrinks, depths stay evenly spaced, and the front posts hide the rest.',
      ],
      figure: [
        side.frame('Eye space, from the side'),
        side.clip(
          side.polygon([rim(near, 1), rim(far, 1), rim(far, -1), rim(near, -1)], 'muted filled thin'),
          side.line([rim(near, 1), rim(0, 1), rim(0, -1), rim(near, -1)], 'muted thin dashed'),
          [near, far].map((distance) => side.line([[distance, -1.6], rim(distance, 1)], 'thin')),
          POSTS.map(({ tone, distance }) => side.line([[distance, FOOT], [distance, TOP]], `${tone} thick`)),
          step >= 1 && [side.polygon([source, p, [p[0], 0], [0, 0]], 'pink thin filled'),
            side.line([image, [near, 0]], 'pink thick')]),
        side.dot([0, 0]), side.label([0, 0], 'eye', '', [-8, 22]),
        step >= 3 && [
          cube.frame('After the division by w'),
          cube.clip(cube.polygon(rectangle([-1, -1], [1, 1]), 'muted filled thin'),
            posts.map(({ corners }, i) => cube.line(corners.flatMap((end) => (end.ndc ? [[end.ndc[2], end.ndc[1]]] : [])), `${POSTS[i].tone} thick`)),
            ndc && [cube.line([[-1, ndc[1]], [ndc[2], ndc[1]]], 'pink thin'), cube.dot([ndc[2], ndc[1]], 'pink')]),
          cube.label([-1, 0], 'z = −1', 'muted small end', [-5, 0]), cube.label([1, 0], 'z = 1', 'muted small start', [5, 0])],
        screen.frame('The picture'), screen.picture(picture),
      ],
      panel: [
        rows(['P in', 'Coordinates'], [
          ['eye space', tuple(eye, 2)],
          step >= 2 && ['clip space', tuple(clip, 2)],
          step >= 3 && ['the cube (NDC)', ndc ? tuple(ndc, 2) : 'clipped'],
          step >= 4 && ['the window', window ? tuple(window, 2) : 'clipped'],
        ], Math.max(0, step - 1)),
        step >= 2 && matrix('Projection', point.matrices.projection),
      ],
    };
  },
});
