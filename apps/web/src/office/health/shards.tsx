import { ShardWeight, type ShardStatus } from '@croupier/contracts';
import Fraction from 'fraction.js';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { figure, percent } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { CountField, readCount } from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Badge, Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';

const MAX_WEIGHT = ShardWeight.shape.weight.maxValue ?? 0;

export const silentServices = ({ services }: ShardStatus) =>
  Object.entries(services).flatMap(([name, answers]) => (answers ? [] : name));

const nameOfShard = (shard: number) => msg('Shard {shard}', { shard });

function shareOf(weight: number, shards: ShardWeight[]): string {
  const total = shards.reduce((sum, one) => sum + one.weight, 0);
  return percent(new Fraction(weight, total || 1), 0);
}

export function ShardsScreen() {
  const { staff, may } = useDesk();
  return (
    <Read from={useReading(() => staff.shards())}>
      {(shards) => (
        <>
          <Panel
            title={msg('Each shard')}
            about={msg('A player stays on one shard for good. New players are shared out by weight.')}
          >
            <List
              caption={msg('Shards')}
              empty={msg('Nothing yet.')}
              rows={shards}
              columns={[
                { head: msg('Shard'), cell: ({ shard }) => nameOfShard(shard) },
                { head: msg('Services'), kind: 'sentence', cell: (shard) => <Services {...shard} /> },
                {
                  head: msg('Players'),
                  kind: 'numeric',
                  cell: ({ players }) => (players === null ? msg('Unknown') : figure(players)),
                },
                {
                  head: msg('Log behind by'),
                  kind: 'numeric',
                  cell: ({ logLagMs: ms }) => (ms === null ? msg('Unknown') : msg('{ms, number} ms', { ms })),
                },
                { head: msg('Weight'), kind: 'numeric', cell: ({ weight }) => figure(weight) },
                { head: msg('Share of new players'), kind: 'numeric', cell: ({ weight }) => shareOf(weight, shards) },
              ]}
            />
          </Panel>
          {may.changeDeployment && shards.length > 1 && <WeightForm shards={shards} />}
        </>
      )}
    </Read>
  );
}

function Services(shard: ShardStatus) {
  const silent = silentServices(shard);
  if (silent.length === 0) return <Badge tone="good">{msg('All answer')}</Badge>;
  return <strong class="bad">{msg('No answer from {services}', { services: silent.join(', ') })}</strong>;
}

function WeightForm({ shards }: { shards: ShardStatus[] }) {
  const { staff } = useDesk();
  const [shard, setShard] = useState(shards.length);
  const [text, setText] = useState('');

  function save() {
    const weight = readCount(text, msg('Weight'), 0, MAX_WEIGHT);
    const share = shareOf(weight, [...shards.filter((one) => one.shard !== shard), { shard, weight }]);
    ask({
      name: msg('Set the weight'),
      effects: [
        msg('Shard {shard} will have a weight of {weight, number}, and take {share} of new players. Nobody is moved.', {
          shard,
          weight,
          share,
        }),
      ],
      async send(signature, keyed) {
        await staff.setShardWeight(shard, { weight, ...signature }, keyed);
        setText('');
        return msg('The weight is set.');
      },
    });
  }

  return (
    <Panel title={msg('Change a weight')}>
      <Form action={msg('Set the weight…')} tone="plain" onSubmit={save}>
        <div class="fields thirds">
          <Select
            label={msg('Shard')}
            value={shard}
            set={setShard}
            options={shards.map((one) => one.shard)}
            name={nameOfShard}
          />
          <CountField label={msg('Weight')} value={text} set={setText} />
        </div>
      </Form>
    </Panel>
  );
}
