import { verifyBet } from '@croupier/audit';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { LANTERNS } from '../../support/slots.js';
import { eventually } from '../../support/wait.js';
import { home, PHONE, system, Visit } from '../site.js';

const PHONE_BOARD_PX = 380;
const MAX_ROUNDS = 200;

const pays = { 3: 1, 4: 2, 5: 3 };
const NAMES = [
  'bar',
  'bar2',
  'bar3',
  'bar-2',
  'constructor',
  ...'abcdefghi'.split('').map((end) => end.padStart(40, 'x')),
];

/** As many symbols as there can be, with names that are alike, and no art. */
const BARS = {
  ...LANTERNS,
  id: 'bars',
  symbols: [...LANTERNS.symbols.slice(0, 2), ...NAMES.map((id) => ({ id, weight: 5, pays }))],
  wildsPayAs: 'bar',
  art: {
    cover: basename(
      system.scratch.write(`<svg xmlns="http://www.w3.org/2000/svg">
    <script>document.documentElement.id = 'ran'</script></svg>`),
    ),
  },
};

/** Most spins win a line, and many start or lengthen a feature. */
const LIVELY = {
  id: 'lively',
  symbols: [
    { id: 'wild', weight: 1 },
    { id: 'scatter', weight: 2 },
    { id: 'plum', weight: 6, pays: { 3: 1, 4: 1, 5: 2 } },
    { id: 'pear', weight: 5, pays: { 3: 1, 4: 1, 5: 2 } },
  ],
  wildsPayAs: 'plum',
  lines: LANTERNS.lines,
  scatterPays: { 3: 1, 4: 1, 5: 1 },
  freeSpins: 2,
  retriggerSpins: 1,
  maxFreeSpins: 3,
  ladder: [1, 2],
  cap: 500,
};

/** Winds the page's clock on, and notes each different look of the board until the round is shown as settled. */
const FILM = `(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector).map((one) => one.innerText.replace(/\\s+/g, ' ').trim()).join('|');
  const frames = [];
  for (let ms = 0; ; ms += 125, window.clock += 125) {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    frames.push({
      ms,
      turning: all('.reel-turning').length,
      lines: all('.pay-lines [data-line]').length,
      announced: text('.slot-announcement strong'),
      meters: text('.slot-meters .stats > div'),
      wins: text('.slot-wins'),
      isAhead: all('.slot.ahead').length > 0,
      button: text('.main-action > button'),
      box: JSON.stringify(document.querySelector('.slot').getBoundingClientRect()),
    });
    if (frames.at(-1).button !== 'Skip') return frames;
  }
})()`;

async function betUntil(visit: Visit, wanted) {
  for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
    const round = await visit.bet();
    if (wanted(round.draw)) return round;
  }
  throw new Error(`none of ${MAX_ROUNDS} rounds was as wanted`);
}

/** The cells that are lit, and the cells that the drawn lines cross, by their place down each reel. */
async function marked(visit: Visit) {
  return visit.board.evaluate((board) => {
    const cells = [...board.querySelectorAll('.slot-cell')];
    const cellAt = ({ x, y }) =>
      cells.findIndex((cell) => {
        const { left, right, top, bottom } = cell.getBoundingClientRect();
        return left < x && x < right && top < y && y < bottom;
      });
    return {
      lit: cells.flatMap((cell, i) => (cell.classList.contains('paid') ? [i] : [])),
      lines: [...board.querySelectorAll('[data-line] polyline:last-child')].map((line) =>
        [...line.points].slice(1, -1).map((point) => cellAt(point.matrixTransform(line.getScreenCTM()))),
      ),
    };
  });
}

function markedBy(lines, { wins }) {
  const crossed = wins.map(({ line }) => lines[line - 1].map((row, reel) => 3 * reel + row));
  const lit = new Set<number>(crossed.flatMap((cells, i) => cells.slice(0, wins[i].count)));
  return { lit: [...lit].sort((a, b) => a - b), lines: crossed };
}

const winsLinesOnly = ({ spins }) => spins.length === 1 && spins[0].wins.length > 0;

describe('slots', () => {
  beforeAll(() => {
    const files = [BARS, LIVELY].map((slot) => system.scratch.write(JSON.stringify(slot)));
    return system.restartWith({ CROUPIER_SLOTS: ['examples/lanterns.json', ...files].join() });
  });

  const listed = async (game) => (await system.api.call('/v1/games')).body.items.find(({ id }) => id === game);
  const loaded = (within) =>
    within
      .locator('img')
      .evaluateAll((found) => found.map((img) => img.naturalWidth > 0 && new URL(img.src).pathname.slice(1)));

  test('with no art, each of sixteen symbols has a look and a name of its own', async () => {
    const visit = await Visit.asPlayer('play/bars');
    const symbols = visit.region('Paytable').locator('.slot-symbol');
    await symbols.first().waitFor();
    const looks = await symbols.evaluateAll((found) =>
      found.slice(2).map((symbol) => ({
        emblem: symbol.querySelector('path').outerHTML,
        name: symbol.textContent,
      })),
    );
    expect(looks.slice(0, 5).map(({ name }) => name)).toEqual(['Bar', 'bar2', 'Bar 3', 'bar-2', 'Constr-uctor']);
    for (const part of ['emblem', 'name']) expect(new Set(looks.map((look) => look[part])).size).toBe(14);
  });

  test("an operator's art is in the lobby, on the reels and in the paytable, and in no round", async () => {
    const { art } = await listed('lanterns');
    const visit = await Visit.asPlayer('');
    const tile = visit.page.getByRole('link', { name: /Night of Lanterns/ });
    await tile.scrollIntoViewIfNeeded();
    await eventually(async () => expect(await loaded(tile)).toEqual([art.cover]));
    await tile.click();
    await visit.page.getByRole('heading', { name: 'Night of Lanterns' }).waitFor();
    const round = await visit.bet();
    const onReels = round.draw.spins.at(-1).cells.map((id) => art.symbols[id]);
    await eventually(async () => expect(await loaded(visit.board)).toEqual(onReels));
    expect(await loaded(visit.region('Paytable'))).toEqual(Object.values(art.symbols));
    expect(JSON.stringify(round)).not.toMatch(/"art"|\.svg|Night/);
    const served = await fetch(home() + art.cover);
    expect(await served.text()).toBe(readFileSync('examples/lanterns/cover.svg', 'utf8'));
    expect((await fetch(`${home()}art/none.png`)).status).toBe(404);

    await visit.page.route('**/art/*', (route) => route.abort());
    await visit.page.reload();
    await visit.region('Paytable').getByRole('img', { name: 'Crane' }).getByText('Crane').waitFor();
  });

  test("an SVG's script does not run, even when it is opened by itself", async () => {
    const { page } = await Visit.open();
    await page.goto(home() + (await listed('bars')).art.cover);
    expect(await page.evaluate('[document.querySelectorAll("script").length, document.documentElement.id]')).toEqual([
      1,
      '',
    ]);
  });

  test("a round's lines, prizes and lit cells are those of its own definition, whatever the page was told", async () => {
    const visit = await Visit.open();
    await visit.page.route('**/v1/games', async (route) => {
      const json = await (await route.fetch()).json();
      const { paytables } = json.items.find(({ id }) => id === 'lively');
      paytables.lines = [...paytables.lines.slice(1), paytables.lines[0]];
      await route.fulfill({ json });
    });
    await visit.go(`play/lively?token=${(await system.api.player('1000')).token}`);
    const [spin] = (await betUntil(visit, (draw) => winsLinesOnly(draw) && draw.spins[0].wins.length > 1)).draw.spins;
    expect(await marked(visit)).toEqual(markedBy(LIVELY.lines, spin));
    const prizes = spin.wins.map(({ pays }) => `${Number(pays).toFixed(2)}×`);
    expect(await visit.board.locator('.slot-wins b').allInnerTexts()).toEqual(prizes);

    await visit.press(new RegExp(`^Line ${spin.wins[1].line}:`));
    expect(await marked(visit)).toEqual(markedBy(LIVELY.lines, { wins: [spin.wins[1]] }));
    expect(await visit.board.locator('.line-prizes text').allTextContents()).toEqual([prizes[1]]);
  });

  test('nothing tells a feature from a loss until the reels stop, and it is announced, counted and celebrated in turn', async () => {
    const visit = await Visit.asPlayer('play/lively', {
      viewport: PHONE,
      reducedMotion: 'no-preference',
      isFresh: true,
    });
    await visit.player.deposit('1000');
    await visit.page.evaluate('window.clock = performance.now(); void (performance.now = () => clock)');
    async function film(wanted) {
      for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
        await visit.page.evaluate('clock += 60_000');
        const [answer] = await Promise.all([visit.page.waitForResponse(/\/v1\/rounds$/), visit.press('Spin')]);
        const { draw } = await answer.json();
        await visit.button('Skip').waitFor();
        if (wanted(draw)) return { draw, frames: await visit.page.evaluate<Record<string, string>[]>(FILM) };
      }
      throw new Error(`none of ${MAX_ROUNDS} rounds was as wanted`);
    }
    const small = await film((draw) => winsLinesOnly(draw) && draw.multiplier <= 1);
    const { draw, frames } = await film(
      ({ spins, multiplier }) => spins.length === 4 && spins[0].pays < 1 && multiplier > 1,
    );

    const whileTurning = (all) =>
      all.slice(
        0,
        all.findIndex(({ turning }) => turning === 0),
      );
    expect(whileTurning(frames).length).toBeGreaterThan(5);
    expect(whileTurning(frames)).toEqual(whileTurning(small.frames));
    expect(new Set([...frames, ...small.frames].map(({ box }) => box)).size).toBe(1);

    expect(small.frames.at(-1).lines).toBe(small.draw.spins[0].wins.length);
    expect(small.frames.filter(({ isAhead }) => isAhead)).toEqual([]);
    const totalOf = ({ meters }) => Number(/Round total ([\d.]+)×/.exec(meters)[1]);
    expect(frames.map(({ isAhead }) => isAhead)).toEqual(frames.map((frame) => totalOf(frame) > 1));
    expect(totalOf(frames.at(-1))).toBe(Number(draw.multiplier));

    const seen = (part) => [...new Set(frames.map(part).filter(Boolean))];
    const isEarly = draw.spins[1].freeSpins === 1;
    expect(seen(({ announced }) => announced)).toEqual([
      '2 free spins',
      ...(isEarly ? [] : ['Wins now pay ×2']),
      '1 more free spin',
    ]);
    expect(seen(({ meters }) => /^Free spin ([^|]+)/.exec(meters)?.[1])).toEqual([
      '1 of 2 1 left',
      isEarly ? '1 of 3 2 left' : '2 of 2 0 left',
      '2 of 3 1 left',
      '3 of 3 0 left',
    ]);
  });

  test("Blue Samurai's special spins are counted, and keep the reels that started them", async () => {
    const seeds = { game: 'blue-samurai', serverSeed: 'server', clientSeed: 'client' };
    let nonce = 0;
    while (verifyBet({ ...seeds, nonce }).draw.spins.length !== 6) nonce++;
    const visit = await Visit.open();
    await visit.go(`verify?${new URLSearchParams({ ...seeds, nonce: String(nonce) })}`);
    await visit.field('Which number').fill('18');
    await visit.board.getByText('5 special spins').waitFor();
    await visit.field('Which number').fill(String(18 + 2 * 12));
    await visit.board.getByText(/Special spin 2 of 5\s*3 left/).waitFor();
    expect(await visit.board.locator('.slot-symbol').count()).toBe(18);
  });

  test.each(['hanabi', 'scarab-spin', 'tome-of-life', 'blue-samurai', 'lively'])('%s fits a phone', async (game) => {
    const visit = await Visit.asPlayer(`play/${game}`, { viewport: PHONE });
    const sizeOf = () =>
      visit.board.evaluate((board) => [
        board.scrollWidth - board.clientWidth,
        board.scrollHeight,
        board.querySelector('.slot').offsetHeight,
      ]);
    const before = await sizeOf();
    await visit.bet();
    expect(await sizeOf()).toEqual(before);
    expect(before[0]).toBe(0);
    expect(before[1]).toBeLessThanOrEqual(PHONE_BOARD_PX);
  });
});
