import type { OperatorClient } from '@croupier/client';
import { msg } from '../../language/messages.js';
import { classes } from '../../ui/classes.js';
import { moment } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { type Desk, useDesk } from '../desk.js';
import { titleOfFindings } from '../health/audit.js';
import { silentServices } from '../health/shards.js';
import { causeOf } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';

/** A healthy log is a second or so behind. */
const LATE_LOG_MS = 60_000;

const ICONS = { good: 'check', warn: 'wait', bad: 'cross', dim: 'wait' } as const;

interface State {
  tone: keyof typeof ICONS;
  title: string;
  detail?: string;
}

interface Check {
  name: string;
  screen: string;
  needs: keyof Desk['may'];
  read: (staff: OperatorClient) => Promise<State>;
}

async function readLog(staff: OperatorClient): Promise<State> {
  const [{ findingCount, completeAt }, shards] = await Promise.all([staff.summary(), staff.shards()]);
  const detail = msg('Complete up to {time}', { time: moment(completeAt) });
  if (findingCount > 0) return { tone: 'bad', title: titleOfFindings(findingCount), detail };
  // By the server's clock, since the browser's may be wrong.
  const isLate = shards.some(({ logLagMs }) => (logLagMs ?? Infinity) > LATE_LOG_MS);
  return isLate
    ? { tone: 'warn', title: msg('log|Behind'), detail }
    : { tone: 'good', title: titleOfFindings(0), detail };
}

async function readShards(staff: OperatorClient): Promise<State> {
  const shards = await staff.shards();
  const down = shards.filter((shard) => silentServices(shard).length > 0).map(({ shard }) => shard);
  const counts = { up: shards.length - down.length, all: shards.length };
  return {
    tone: down.length > 0 ? 'bad' : 'good',
    title: msg('{up, number} of {all, number} up', counts),
    detail:
      down.length > 0
        ? msg('A service is silent on shard {list}', { list: down.join(', ') })
        : msg('Every service answers'),
  };
}

async function readWallets(staff: OperatorClient): Promise<State> {
  const wallets = await staff.walletHealth();
  const stuck = wallets.filter(({ retrying, refused }) => retrying + refused > 0);
  const calls = stuck.reduce((sum, { retrying, refused }) => sum + retrying + refused, 0);
  const title = msg('{calls, plural, =0 {No stuck calls} one {# stuck call} other {# stuck calls}}', { calls });
  if (calls > 0) {
    const tone = stuck.some(({ refused }) => refused > 0) ? 'bad' : 'warn';
    return { tone, title, detail: stuck.map(({ brand }) => brand).join(', ') };
  }
  const detail = msg('{count, plural, =0 {No brand has its own} one {# wallet} other {# wallets}}', {
    count: wallets.length,
  });
  return { tone: 'good', title, detail };
}

async function readParked(staff: OperatorClient): Promise<State> {
  const { items, next } = await staff.parked();
  const count = items.length;
  if (count === 0) return { tone: 'good', title: msg('messages|None'), detail: msg('No service has set one aside') };
  const title =
    next === null ? msg('{count, number} parked', { count }) : msg('Over {count, number} parked', { count });
  return { tone: 'bad', title, detail: [...new Set(items.map(({ service }) => service))].join(', ') };
}

const CHECKS: Check[] = [
  { name: msg('The signed log'), screen: 'audit', needs: 'seeAudit', read: readLog },
  { name: msg('Shards'), screen: 'shards', needs: 'seeDeployment', read: readShards },
  { name: msg("Brands' wallets"), screen: 'wallet-calls', needs: 'seePlayers', read: readWallets },
  { name: msg('Parked messages'), screen: 'parked', needs: 'seeDeployment', read: readParked },
];

export function Health() {
  const { may } = useDesk();
  const checks = CHECKS.filter(({ needs }) => may[needs]);
  if (checks.length === 0) return null;
  return (
    <section class="health" aria-label={msg('menu|Health')}>
      {checks.map((check) => (
        <Tile key={check.screen} {...check} />
      ))}
    </section>
  );
}

function Tile({ name, screen, read }: Check) {
  const { staff } = useDesk();
  const { result, isOld } = useReading(() => read(staff));
  let state: State = { tone: 'dim', title: msg('Checking…') };
  if (result && 'value' in result) state = result.value;
  else if (result) state = { tone: 'bad', title: msg('Could not be checked'), detail: causeOf(result.error) };
  return (
    <a class={classes(state.tone, { old: isOld })} href={`#/office/${screen}`} aria-busy={isOld || !result}>
      <Icon name={ICONS[state.tone]} />
      <span>
        <small>{name}</small> <strong>{state.title}</strong> <small>{state.detail}</small>
      </span>
    </a>
  );
}
