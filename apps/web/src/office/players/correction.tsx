import type { Player } from '@croupier/contracts';
import { shortestForm } from '@croupier/money';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Select } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { AmountField, CurrencyField, readAmount, readCurrencies } from '../kit/inputs.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';

const DIRECTIONS = { credit: msg('Add money'), debit: msg('Take money') };

export function Correction(player: Player) {
  const client = useDesk().staffOf(player.brand);
  const reading = useReading(async () => {
    if ((await client.brand(player.brand)).wallet) return undefined;
    const [offered, balances] = await Promise.all([readCurrencies(client), client.balances(player.playerId)]);
    return { offered, held: balances.map(({ currency }) => currency) };
  });
  return (
    <Panel title={msg('Correct the balance')}>
      <Read from={reading}>
        {(currencies) =>
          currencies ? (
            <CorrectionForm {...player} {...currencies} />
          ) : (
            <p class="empty">{msg("This brand's own wallet holds the balance, so it is corrected there.")}</p>
          )
        }
      </Read>
    </Panel>
  );
}

function CorrectionForm({ playerId, brand, offered, held }: Player & { offered: string[]; held: string[] }) {
  const client = useDesk().staffOf(brand);
  const currencies = [...new Set([...held, ...offered])];
  const [direction, setDirection] = useState<keyof typeof DIRECTIONS>('credit');
  const [currency, setCurrency] = useState(currencies[0] ?? '');
  const [text, setText] = useState('');

  function correct() {
    const amount = readAmount(text, msg('Amount'));
    const values = { amount: money(amount, currency), playerId, brand };
    ask({
      // However the amount is typed the second time.
      subject: JSON.stringify([brand, playerId, direction, shortestForm(amount), currency]),
      name: direction === 'credit' ? msg('Add {amount}', values) : msg('Take {amount}', values),
      isGrave: direction === 'debit',
      effects: [
        direction === 'credit'
          ? msg('The house will pay {amount} into the balance of {playerId}, of the brand {brand}.', values)
          : msg('The house will take {amount} from the balance of {playerId}, of the brand {brand}.', values),
        msg('The entry stays in the ledger for good. Only another correction can undo it.'),
      ],
      warning: held.includes(currency) ? undefined : msg('This player has no account in {currency} yet.', { currency }),
      async send(signature, keyed) {
        const { balance } = await client.adjust(playerId, { direction, amount, currency, ...signature }, keyed);
        setText('');
        return msg('The correction is made. It left a balance of {balance}.', { balance: money(balance, currency) });
      },
    });
  }

  return (
    <Form action={msg('Correct the balance…')} tone="plain" onSubmit={correct}>
      <div class="pair">
        <Select
          label={msg('Correction')}
          value={direction}
          set={setDirection}
          options={['credit', 'debit'] as const}
          name={(each) => DIRECTIONS[each]}
        />
        <AmountField label={msg('Amount')} value={text} set={setText} />
        <CurrencyField value={currency} set={setCurrency} options={currencies} />
      </div>
    </Form>
  );
}
