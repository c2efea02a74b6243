// The page, driven as a user would.

import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';

import { folderWith, openPage } from './harness.js';

const SMALL = 'size=[160,120]';

let t;
const canvasOf = (pane) => t.page.locator(`[data-pane=${pane}] canvas[tabindex]`);
const pictureIn = (pane) => canvasOf(pane).evaluate((canvas) => canvas.toDataURL());
const textOf = (selector) => t.page.locator(selector).innerText();

async function click(name) {
  await t.page.getByRole('button', { name, exact: true }).last().click();
  await t.settled();
}

async function press(key) {
  await t.page.keyboard.press(key);
  await t.settled();
}

/** Places are in shares of the picture. With no second one, it is a click. */
async function point(pane, from, to = from) {
  const box = await canvasOf(pane).boundingBox();
  const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
  await t.page.mouse.move(...at(from));
  await t.page.mouse.down();
  await t.page.mouse.move(...at(to), { steps: 2 });
  await t.page.mouse.up();
  await t.settled();
}

/** The value of a key in the URL, once it is there. */
async function inUrl(key) {
  await t.page.waitForFunction((name) => new URLSearchParams(location.hash.slice(1)).has(name), key);
  return JSON.parse(new URLSearchParams(new URL(t.page.url()).hash.slice(1)).get(key));
}

const expectNoErrors = () => assert.deepEqual(t.errors.splice(0), []);

describe('with Spot', () => {
  before(async () => (t = await openPage()));
  afterEach(expectNoErrors);
  after(() => t.close());

  test('each kind of drag, the wheel and the keys change the picture and the matrices', async () => {
    await t.go(`#${SMALL}&panel=camera`);
    const seen = new Set();
    const expectChange = async (what) => {
      for (const each of [await pictureIn('picture'), await textOf('[data-panel=camera] .matrix >> nth=0')]) {
        assert.ok(!seen.has(each), what);
        seen.add(each);
      }
    };
    await expectChange('the start');
    for (const tool of ['Orbit', 'Arcball', 'Pan']) {
      await click(tool);
      await point('picture', [0.5, 0.5], [0.55, 0.53]);
      await expectChange(tool);
    }
    await canvasOf('picture').dispatchEvent('wheel', { deltaY: 100 });
    await t.settled();
    await expectChange('the wheel');
    for (const key of ['ArrowLeft', '+']) {
      await press(key);
      await expectChange(key);
    }
  });

  test('a click explains the pixel that is on the screen, and leads to its primitive', async () => {
    await t.go(`#${SMALL}`);
    await point('picture', [80.5 / 160, 66.5 / 120]);
    assert.deepEqual(await inUrl('pixel'), [80, 66]);
    const color = await canvasOf('picture').evaluate((canvas) => [...canvas.getContext('2d').getImageData(80, 66, 1, 1).data]);
    assert.equal(await textOf('#pixel-explanation h2'), color.join(' '));
    assert.match(await textOf('#pixel-explanation'), /Spot[^]*coverage[^]*interpolation[^]*texture[^]*lighting[^]*tests/i);

    await click('follow it');
    const primitive = await inUrl('primitive');
    assert.match(await textOf('#primitive-explanation'), /object space[^]*world[^]*eye[^]*clip[^]*ndc[^]*window/i);
    assert.equal(await t.page.locator('[data-pane=picture] path.followed').count(), 1);
    await press(']');
    assert.equal(await textOf('#primitive-explanation h2'), `Triangle ${primitive + 1}`);
    const whole = await pictureIn('picture');
    await t.page.getByLabel('Stop there').check();
    await t.settled();
    assert.notEqual(await pictureIn('picture'), whole);
  });

  test('each stage takes in what an earlier one gave out', async () => {
    await t.go(`#${SMALL}`);
    const final = await pictureIn('picture');
    const outputs = [];
    for (let stage = 0; stage < 8; ++stage) {
      await press('PageDown');
      assert.equal(outputs.includes(await pictureIn('input')), stage > 0);
      outputs.push(await pictureIn('output'));
    }
    assert.equal(new Set(outputs).size, 8);
    assert.equal(outputs.at(-1), final);
  });

  test('a click in a stage that came halved picks the pixel of the whole frame', async () => {
    await t.go('#size=[1000,750]&stage=depth');
    assert.equal(await canvasOf('output').evaluate(({ width }) => width), 500);
    await point('output', [0.7, 0.6]);
    const [x, y] = await inUrl('pixel');
    assert.ok(Math.hypot(x - 700, y - 450) < 4, `${x}, ${y}`);
    assert.equal(await t.page.getAttribute('[data-pane=output] svg', 'viewBox'), '0 0 1000 750');
  });

  test('the grid shows samples and edges, and works by keyboard', async () => {
    await t.go(`#${SMALL}&view=pixels&pixel=[80,66]&zoom=8`);
    assert.equal(await t.page.locator('.pixel-grid .cells rect').count(), 64);
    assert.ok(await t.page.locator('.pixel-grid .edges path').count() > 3);
    const dots = await t.page.locator('.pixel-grid .sample:not(.rim)').evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
    assert.equal(dots.join('').match(/M/g).length, 64 * 4);
    await t.page.focus('[data-pane=grid] [tabindex]');
    await press('ArrowRight');
    assert.equal(await t.page.getAttribute('.pixel-grid .chosen', 'x'), '81');
    assert.equal(await t.page.locator('#pixel-explanation h2').count(), 1);
  });

  test('the outside view follows the camera, and has a camera of its own', async () => {
    await t.go(`#${SMALL}&view=outside`);
    const [inside, outside] = [await pictureIn('inside'), await pictureIn('outside')];
    await point('outside', [0.5, 0.5], [0.6, 0.5]);
    const seen = new Set([outside, await pictureIn('outside')]);
    assert.equal(await pictureIn('inside'), inside);
    await point('inside', [0.5, 0.5], [0.6, 0.5]);
    seen.add(await pictureIn('outside'));
    for (const sight of ['Each primitive’s fate', 'After dividing by w']) {
      await click(sight);
      seen.add(await pictureIn('outside'));
    }
    assert.equal(seen.size, 5);
  });

  test('every broken rule shows in its example', async () => {
    await t.go(`#${SMALL}&view=rules`);
    assert.equal(await pictureIn('broken'), await pictureIn('right'));
    const examples = await t.page.locator('[data-rule] button').all();
    assert.equal(examples.length, 9);
    for (const example of examples) {
      await example.click();
      await t.settled();
      assert.notEqual(await pictureIn('broken'), await pictureIn('right'), await example.getAttribute('aria-label'));
    }
  });

  test('a set-up survives its URL', async () => {
    await t.go(`#${SMALL}`);
    const seen = new Set([await pictureIn('picture')]);
    const controls = [['Camera', 'Field of view', '55'], ['Object', 'Scale along x', '1.5'], ['Material', 'Diffuse', '#ff8000'],
      ['Lights', 'From azimuth', '-60']];
    for (const [panel, label, value] of controls) {
      await t.page.click(`aside button[value=${panel.toLowerCase()}]`);
      await t.page.getByLabel(label, { exact: true }).fill(value);
      await t.settled();
      seen.add(await pictureIn('picture'));
    }
    await click('State');
    await t.page.getByLabel('Cull').selectOption('front');
    await t.settled();
    const picture = await pictureIn('picture');
    assert.equal(seen.add(picture).size, 6);
    assert.deepEqual(await inUrl('material'), { cull: 'front' });
    await t.go(t.page.url());
    assert.equal(await pictureIn('picture'), picture);
    assert.equal(await t.page.getByLabel('Cull').inputValue(), 'front');
  });

  test('an empty picture says why, and a spoilt link can be reset', async () => {
    await t.go(`#${SMALL}&camera={"eye":[0,1,9],"target":[0,1,10]}&view=__proto__&zoom={&pixel=7`);
    assert.match(await textOf('#empty'), /^The picture is empty because .* behind the camera/);
    await t.go('#samples=3');
    assert.match(t.errors.splice(0).at(-1), /expected 1, 2, 4 or 8/);
    await t.page.click('#notice button >> text=Reset');
    await t.settled();
    assert.equal(await canvasOf('picture').evaluate(({ width }) => width), 800);
  });
});

describe('with a scene file that moves, and has markup for names', () => {
  const NAME = '<img src=x onerror=alert(1)>"\'&amp;';
  const FILE = '<b>scene.json';
  let folder;
  before(async () => {
    folder = await folderWith({
      [FILE]: JSON.stringify({
        size: [80, 60], ambient: 1, cameras: [{ eye: [0, 0, 5], target: [0, 0, 0] }],
        materials: { [NAME]: { diffuse: [1, 0, 0] } }, meshes: { box: { shape: 'box', size: [0.4, 0.4, 0.4] } },
        nodes: [{ name: NAME, mesh: 'box', material: NAME }],
        animations: [{ node: NAME, keyframes: [{ time: 0, translate: [0, 0, 0] }, { time: 2, translate: [1, 0, 0] }] }],
      }),
    });
    t = await openPage({ input: folder.file(FILE) });
  });
  afterEach(expectNoErrors);
  after(async () => (await t.close(), folder.remove()));

  const isBoxAt = (x, y) => canvasOf('picture').evaluate((canvas, at) => (
    canvas.getContext('2d').getImageData(at[0] * canvas.width, at[1] * canvas.height, 1, 1).data[0] === 255), [x, y]);

  test('names stay text, and the URL holds no path', async () => {
    await t.go();
    await point('picture', [0.5, 0.5]);
    assert.equal(await textOf('#title'), FILE);
    assert.ok((await textOf('#pixel-explanation')).includes(`“${NAME}”`));
    await click('Read it as a worked exercise');
    assert.ok((await textOf('dialog.worked')).includes('<img src=x'));
    await press('Escape');
    await t.page.click('aside button[value=object]');
    assert.equal(await textOf('[data-panel=object] option'), `0: ${NAME}`);
    assert.equal(await t.page.locator('main img, dialog img, #title *').count(), 0);
    await inUrl('pixel');
    assert.doesNotMatch(t.page.url(), /scene|rastrum-test/);
  });

  test('the mover keeps the object under the pointer', async () => {
    await t.go('#drag=move');
    await point('picture', [0.5, 0.5], [0.85, 0.2]);
    assert.deepEqual([await isBoxAt(0.5, 0.5), await isBoxAt(0.85, 0.2)], [false, true]);
    assert.equal((await inUrl('objects'))[0].move[2], 0);
  });

  test('the time slider shows that moment, and it plays', async () => {
    await t.go();
    await t.page.fill('#time', '2');
    await t.settled();
    assert.deepEqual([await isBoxAt(0.5, 0.5), await isBoxAt(0.69, 0.5)], [false, true]);
    await t.page.click('#play');
    await t.page.waitForFunction(() => document.querySelector('#time').valueAsNumber < 1.9);
    await click('Pause');
  });
});
