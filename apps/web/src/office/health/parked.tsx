import type { ParkedMessage } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { moment } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { PlayerLink, ShortId, Time } from '../kit/cells.js';
import { ask } from '../kit/confirmation.js';
import { List } from '../kit/list.js';
import { Pages } from '../kit/pages.js';
import { Panel } from '../kit/panel.js';

export function ParkedScreen() {
  const { staff, may } = useDesk();

  const retry = ({ digest, service, type, parkedAt }: ParkedMessage) =>
    ask({
      subject: digest,
      name: msg('Retry the message'),
      records: [],
      effects: [
        msg('The service {service} will be given the message {type} again, which it parked on {time}.', {
          service,
          type: type ?? digest,
          time: moment(parkedAt),
        }),
        msg(
          'It takes effect now, however old it is, unless it has already. Make sure that a transfer or a change of limits is still wanted.',
        ),
      ],
      async send() {
        const { result, cause } = await staff.retryParked(digest);
        if (result === 'failed') throw new Error(msg('It failed again, and stays parked: {cause}', { cause }));
        return result === 'handled'
          ? msg('The message is handled.')
          : msg('The service has not come to the message yet, and still will.');
      },
    });

  return (
    <Panel
      title={msg('Messages that were set aside')}
      about={msg('A service parks a message that it cannot handle, so that the rest go on. Mend the cause first.')}
    >
      <Pages read={(page) => staff.parked(page)}>
        {({ items }) => (
          <List
            caption={msg('Parked messages')}
            empty={msg('No message is parked.')}
            rows={items}
            columns={[
              { head: msg('Message'), kind: 'sentence', cell: (message) => <About {...message} /> },
              { head: msg('Player'), cell: (message) => <PlayerLink {...message} /> },
              {
                head: msg('Service'),
                cell: ({ service, shard }) => (
                  <>
                    {service} <small class="aside">{msg('Shard {shard}', { shard })}</small>
                  </>
                ),
              },
              { head: msg('Time'), cell: ({ parkedAt }) => <Time at={parkedAt} /> },
              may.change && {
                head: msg('Actions'),
                kind: 'actions',
                cell: (message) => (
                  <button class="button small" onClick={() => retry(message)}>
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

function About({ type, digest, cause, traceId }: ParkedMessage) {
  return (
    <>
      <strong>{type ?? msg('Unreadable')}</strong> <ShortId id={digest} />
      <span class="aside">{cause}</span>
      {traceId && <small class="aside">{msg('Trace {traceId}', { traceId })}</small>}
    </>
  );
}
