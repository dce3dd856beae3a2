import type { WalletCall } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { figure, money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { Nothing, PlayerLink, RoundLink, ShortId, Time } from '../kit/cells.js';
import { ask } from '../kit/confirmation.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Badge, Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { CALL_KINDS } from '../names.js';

export function WalletCallsScreen() {
  return (
    <>
      <Wallets />
      <Calls />
    </>
  );
}

function Wallets() {
  const { staff } = useDesk();
  return (
    <Panel title={msg("Brands' wallets")}>
      <Read from={useReading(() => staff.walletHealth())}>
        {(wallets) => (
          <List
            caption={msg('Stuck calls by brand')}
            empty={msg('No brand has a wallet of its own.')}
            rows={wallets}
            columns={[
              { head: msg('Brand'), cell: ({ brand }) => brand },
              { head: msg('Status'), cell: (wallet) => <State {...wallet} /> },
              { head: msg('calls|Being retried'), kind: 'numeric', cell: ({ retrying }) => figure(retrying) },
              { head: msg('calls|Refused'), kind: 'numeric', cell: ({ refused }) => figure(refused) },
              { head: msg('Waiting since'), cell: ({ oldestAt }) => (oldestAt ? <Time at={oldestAt} /> : <Nothing />) },
            ]}
          />
        )}
      </Read>
    </Panel>
  );
}

function State({ refused, retrying }: { refused: number; retrying: number }) {
  if (refused > 0) return <Badge tone="bad">{msg('Needs a person')}</Badge>;
  return retrying > 0 ? <Badge tone="warn">{msg('Retrying')}</Badge> : <Badge tone="good">{msg('Up to date')}</Badge>;
}

function Calls() {
  const { staff, may } = useDesk();

  const retry = ({ id, kind, amount, currency, playerId, brand }: WalletCall) =>
    ask({
      subject: id,
      name: msg('Send the call now'),
      records: [],
      effects: [
        msg(
          'The wallet of the brand {brand} will be asked again to {kind, select, credit {pay {amount} to} debit {take {amount} from} rollback {give {amount} back to} other {close a round of}} {playerId}.',
          { brand, kind, amount: money(amount, currency), playerId },
        ),
        msg('The call keeps its id, so the wallet books it once however often it is sent.'),
      ],
      async send() {
        await staff.retryWalletCall(id);
        return msg('The call is being sent. It leaves this list once the wallet has taken it.');
      },
    });

  return (
    <Panel
      title={msg('Calls that wait')}
      about={msg('Croupier keeps sending each of these. If a wallet refuses one, the fault must be mended there.')}
    >
      <Pages read={(page) => staff.walletCalls(page)}>
        {({ items }) => (
          <List
            caption={msg('Stuck wallet calls')}
            empty={msg('No call is stuck.')}
            rows={items}
            columns={[
              { head: msg('wallet call|Call'), kind: 'sentence', cell: (call) => <About {...call} /> },
              { head: msg('Player'), cell: (call) => <PlayerLink {...call} /> },
              { head: msg('Round'), cell: ({ roundId }) => <RoundLink id={roundId} /> },
              { head: msg('Amount'), kind: 'numeric', cell: ({ amount, currency }) => money(amount, currency) },
              {
                head: msg('Next attempt'),
                cell: ({ nextAttemptAt, attempts }) => (
                  <>
                    <Time at={nextAttemptAt} />
                    <small class="aside">
                      {msg('{attempts, plural, one {# attempt} other {# attempts}} so far', { attempts })}
                    </small>
                  </>
                ),
              },
              may.change && {
                head: msg('Actions'),
                kind: 'actions',
                cell: (call) => (
                  <button class="button small" onClick={() => retry(call)}>
                    {msg('Retry…')}
                  </button>
                ),
              },
            ]}
          />
        )}
      </Pages>
    </Panel>
  );
}

function About({ id, kind, status, cause }: WalletCall) {
  return (
    <>
      <strong>{CALL_KINDS[kind]}</strong> <ShortId id={id} />{' '}
      {status === 'refused' && <Badge tone="bad">{msg('Refused')}</Badge>}
      <span class="aside">{cause}</span>
    </>
  );
}
