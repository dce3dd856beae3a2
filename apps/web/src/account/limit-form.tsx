import type { PlayerClient } from '@croupier/client';
import { AmountInput, LimitKind, LimitPeriod } from '@croupier/contracts';
import { decimalsOf } from '@croupier/money';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { purse } from '../session/till.js';
import { Card } from '../ui/data.js';
import { AMOUNT_LENGTH, Select, TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { currencyName } from '../ui/format.js';
import { readNumber, type TypedNumber } from '../ui/typed-number.js';
import type { useChange } from './change.js';
import { LIMIT_NOT_SAVED, limitChange } from './limit-change.js';
import { KINDS, PERIODS } from './limit-names.js';

function readLimit(text: string, currency: string): TypedNumber {
  if (text.trim() === '') return { fault: msg('Type an amount first.') };
  const typed = readNumber(text);
  if ('fault' in typed) return typed;
  // Without zeros at its end, so that 5 and 5.00 are the same wish.
  const number = typed.number.replace(/(\.\d*?)0*$/, '$1').replace(/\.$/, '');
  if (number === '0') return { fault: msg('A limit must be more than zero. To stop playing, exclude yourself.') };
  const held = purse.value;
  const decimals = held.currencies.includes(currency) ? decimalsOf(held.balance(currency)) : Infinity;
  if (decimalsOf(number) > decimals)
    return {
      fault: msg('{currency} has {decimals, plural, =0 {no decimals} one {only # decimal} other {only # decimals}}.', {
        currency,
        decimals,
      }),
    };
  return AmountInput.safeParse(number).success ? { number } : { fault: msg('That amount has too many digits.') };
}

interface LimitFormProps {
  client: PlayerClient;
  currency: string;
  change: ReturnType<typeof useChange>;
  onSave: () => void;
  /** What came of it. */
  children: ComponentChildren;
}

export function LimitForm({ client, currency, change: { make, refuse }, onSave, children }: LimitFormProps) {
  const [kind, setKind] = useState<LimitKind>('loss');
  const [period, setPeriod] = useState<LimitPeriod>('day');
  const [text, setText] = useState('');

  function save() {
    onSave();
    const typed = readLimit(text, currency);
    if ('fault' in typed) return refuse(LIMIT_NOT_SAVED, typed.fault);
    return make(limitChange({ kind, period, currency, amount: typed.number }, client));
  }

  return (
    <Card title={msg('Set a limit')}>
      <p class="dim">{msg('A tighter limit holds at once. A looser one waits, to give you time to think.')}</p>
      <Form action={msg('Save the limit')} onSubmit={save}>
        <div class="pair">
          <Select
            label={msg('Limit on')}
            value={kind}
            set={setKind}
            options={LimitKind.options}
            name={(each) => KINDS[each]}
          />
          <Select
            label={msg('For each')}
            value={period}
            set={setPeriod}
            options={LimitPeriod.options}
            name={(each) => PERIODS[each]}
          />
        </div>
        <TextField
          label={msg('Amount ({currency})', { currency: currencyName(currency) })}
          value={text}
          set={setText}
          inputMode="decimal"
          maxLength={AMOUNT_LENGTH}
        />
      </Form>
      {children}
    </Card>
  );
}
