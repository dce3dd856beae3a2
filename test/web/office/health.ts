import { secretOf, useCasinos } from '../../support/casino.js';
import { DICE, Player, usd } from '../../support/api.js';
import { BREAK_ACCOUNTS, MEND_ACCOUNTS } from '../../support/parked.js';
import { eventually } from '../../support/wait.js';
import { exactly, system, type Visit } from '../site.js';
import {
  cellsOf,
  confirm,
  dialogOf,
  loaded,
  MARKUP,
  open,
  playerPath,
  savedBy,
  SEARCH,
  shows,
  unlocked,
} from './staff.js';

const startCasino = useCasinos();

const healthSays = (visit: Visit, text: RegExp) =>
  eventually(async () => {
    await visit.press('Refresh');
    await loaded(visit);
    expect(await visit.region('Health').innerText()).toMatch(text);
  });

describe("the deployment's health", () => {
  test('the log, the shards and the wallets are well, and the audit has actual against exact return', async () => {
    await (await system.api.player()).bet();
    const visit = await unlocked();
    await healthSays(visit, /No findings.*1 of 1 up.*No stuck calls.*Parked messages\s+None/s);
    await open(visit, 'Shards');
    await shows(visit, 'Shards', [
      ['Shard 1', 'All answer', expect.stringMatching(/^[1-9]/), expect.anything(), '1', '100%'],
    ]);
    await visit.isAccessible();

    await eventually(async () => expect((await system.api.call('/v1/audit/summary')).text).toContain('"dice"'));
    const [answer] = await Promise.all([visit.page.waitForResponse('**/v1/audit/summary'), open(visit, 'Audit')]);
    const { actual, rounds } = (await answer.json()).returns.find(({ game }) => game === 'dice');
    const row = await visit.page.getByRole('listitem').filter({ hasText: 'Dice' }).innerText();
    const [, count, percent] = /^Dice (\d+) rounds?\s+([\d.]+)% against 98\.99%$/.exec(row);
    expect([Number(count), Number(percent)]).toEqual([rounds, expect.closeTo(100 * actual, 1)]);
    await visit.sees('The auditor has found nothing wrong');
    expect(await visit.button('Next page').count()).toBe(0);
  });

  test('a refresh that lists a finding also takes "No findings" away, and the finding leads to its round', async () => {
    const { body: round } = await (await system.api.player()).bet();
    const visit = await unlocked('audit', system.api.operatorKey);
    await visit.page.locator('.verdict.good').getByText('No findings').waitFor();
    // An honest server has nothing to report, so these two answers are doctored on their way.
    const finding = { id: '1', foundAt: round.createdAt, code: 'wrong_payout', message: MARKUP, roundId: round.id };
    const returns = [{ game: 'dice', rounds: 900, actual: '0.5', exact: '0.99', low: '0.8', high: '1.2' }];
    for (const [path, changes] of [
      ['summary', { findingCount: 1, returns, houseSeeded: 3, unattributed: 2 }],
      ['findings*', { items: [finding] }],
    ] as const) {
      await visit.page.route(`**/v1/audit/${path}`, async (route) =>
        route.fulfill({ json: { ...(await (await route.fetch()).json()), ...changes } }),
      );
    }
    await visit.press('Refresh');
    await visit.region('Findings').getByText(`Wrong payout: ${MARKUP}`).waitFor();
    expect(await visit.page.locator('.verdict strong').innerText()).toBe('1 finding');
    await visit.sees('50.00% against 99.00% beyond chance');
    await visit.sees('the house chose both seeds, so they are not verified');
    await visit.sees('which may be house-seeded: 2');
    await visit.isAccessible();
    await visit.region('Findings').getByRole('link').click();
    await visit.page.getByRole('heading', { name: `Dice round ${round.id}` }).waitFor();
    await open(visit, 'Dashboard');
    await visit.region('Health').locator('.bad').getByText('1 finding').waitFor();
  });

  test('a silent shard stands out, and a weight is set', async () => {
    const visit = await unlocked();
    // The embedded server has one shard, so a second is added to the answer on its way.
    await visit.page.route('**/v1/shards', async (route) => {
      const { items } = await (await route.fetch()).json();
      const silent = {
        ...items[0],
        shard: 2,
        weight: 1,
        players: null,
        services: { ...items[0].services, wallet: false },
      };
      await route.fulfill({ json: { items: [...items, silent], next: null } });
    });
    await healthSays(visit, /1 of 2 up\s+A service is silent on shard 2/);
    await open(visit, 'Shards');
    await visit.field('Shard').selectOption('1');
    await visit.field('Weight').fill('3');
    await visit.press('Set the weight…');
    await confirm(visit, 'Shard 1 will have a weight of 3, and take 75% of new players');
    await shows(visit, 'Shards', [
      ['Shard 1', 'All answer', expect.anything(), expect.anything(), '3', '75%'],
      ['Shard 2', 'No answer from wallet', 'Unknown'],
    ]);
  });

  test("a win that a brand's wallet refuses is listed and retried, and is then among the day's transactions", async () => {
    const casino = await startCasino();
    const visit = await unlocked('brand');
    await visit.field('Id').fill('seamless');
    await visit.field('Name').fill('Seamless');
    await visit.field('Where balances are kept').selectOption('softswiss');
    await visit.field("The wallet's URL").fill(casino.settings.url);
    await visit.field('Decimals').fill(String(casino.settings.decimals));
    await visit.field('Shared secret').fill(secretOf(casino));
    await visit.press('Make the brand…');
    await confirm(visit, `will go to the wallet at ${casino.settings.url}`);
    const key = await visit.field('Operator key').inputValue();
    await visit.field('I have stored these keys').check();
    await visit.press('Close');

    casino.setBalance('fay', 'USD', '100');
    casino.setFaults({ refuseWins: true });
    const session = await system.api.call('/v1/sessions', { token: key, body: { playerId: 'fay', currency: 'USD' } });
    const player = new Player(system.api, 'fay', session.body.token);
    let round;
    do round = (await player.bet({ ...DICE, params: { target: '50.50', condition: 'below' } })).body;
    while (Number(round.payout) === 0);
    const won = `${exactly(round.payout).slice(0, 4)}`;

    await open(visit, 'Dashboard');
    await healthSays(visit, /1 stuck call\s+seamless/);
    await open(visit, 'Stuck wallet calls');
    await shows(visit, 'Stuck calls by brand', [['seamless', 'Needs a person', '0', '1']]);
    await shows(visit, 'Stuck wallet calls', [
      [
        expect.stringMatching(/^Credit \w{8} Refused/),
        'fay seamless',
        round.id.slice(0, 8),
        expect.stringContaining(won),
      ],
    ]);
    await visit.isAccessible();
    await visit.press('Retry…');
    await dialogOf(visit)
      .getByText(/will be asked again to pay [\d.]+ USD to fay/)
      .waitFor();
    casino.setFaults({});
    await visit.press('Send the call now');
    await visit.page.getByTestId('outcome').waitFor();
    await shows(visit, 'Stuck calls by brand', [['seamless', 'Up to date', '0', '0']], { refreshing: true });
    const wins = casino.transactions().filter(({ kind }) => kind === 'win');
    expect(wins).toHaveLength(1);

    await visit.field(SEARCH).fill(wins[0].id.slice(0, 8));
    await visit.press('Find');
    await shows(visit, 'Results', [['Wallet transaction', 'fay seamless', round.id.slice(0, 8)]]);
    const time = await visit.page.locator('time').getAttribute('datetime');
    await open(visit, 'Wallet transactions');
    await visit.field('Time zone').selectOption('UTC');
    await visit.field('Day').fill(time.slice(0, 10));
    await eventually(async () =>
      expect((await cellsOf(visit, 'Wallet transactions')).at(-1)[0]).toContain(`Credit ${wins[0].id.slice(0, 8)}`),
    );
    expect(await savedBy(visit, "A day's transactions")).toContain(wins[0].id);
    await visit.isAccessible();
    await visit.field('Day').fill('today');
    await visit.sees('Write a date as year, month and day');

    await visit.go(`office/${playerPath('player', 'fay', 'seamless')}`);
    await visit.sees("This brand's own wallet holds the balance");
  });

  test('a parked deposit is listed, fails again while its cause stands, and is made once that is mended', async () => {
    const player = await system.api.player('', 'unlucky');
    const visit = await unlocked();
    // A parked request is never answered.
    system.options.env.CROUPIER_REPLY_TIMEOUT_MS = '3000';
    await system.withDatabase(async (database) => {
      await visit.press('Refresh');
      await eventually(async () => expect(await visit.page.getByText('Could not be checked').count()).toBe(4));
      await visit.page.getByRole('alert').getByText('The server did not answer').waitFor();
      expect(await visit.page.getByRole('img', { name: /by day/ }).count()).toBe(0);
      await database.query(BREAK_ACCOUNTS);
    });
    const deposit = player.deposit('9');
    await healthSays(visit, /1 parked\s+wallet/);
    await open(visit, 'Parked messages');
    await shows(visit, 'Parked messages', [[expect.stringContaining('broken'), 'unlucky', 'wallet Shard 1']]);
    await visit.isAccessible();
    await visit.press('Retry…');
    await dialogOf(visit).getByText('It takes effect now, however old it is').waitFor();
    await visit.press('Retry the message');
    await dialogOf(visit).getByText('It failed again').waitFor();

    await deposit;
    await system.withDatabase((database) => database.query(MEND_ACCOUNTS));
    await visit.press('Retry the message');
    await visit.sees('The message is handled');
    await visit.press('Refresh');
    await visit.sees('No message is parked');
    expect((await player.balance()).available).toBe(usd(9));
  });
});
