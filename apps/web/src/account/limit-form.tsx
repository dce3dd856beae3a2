import type { PlayerClient } from '@croupier/client';
import { LimitKind, LimitPeriod } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { currency } from '../session/currency.js';
import { Card } from '../ui/data.js';
import { AMOUNT_LENGTH, Select, TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { moment } from '../ui/format.js';

export function LimitForm({ client, onChange }: { client: PlayerClient; onChange: () => void }) {
  const [kind, setKind] = useState<LimitKind>('loss');
  const [period, setPeriod] = useState<LimitPeriod>('day');
  const [amount, setAmount] = useState('');
  const code = currency.value ?? 'USD';

  async function save() {
    const { effectiveAt, changedAt } = await client.setLimit({
      kind,
      period,
      currency: code,
      amount: amount.trim() || null,
    });
    onChange();
    return effectiveAt > changedAt ? `Saved. It takes effect on ${moment(effectiveAt)}.` : 'Saved, and in force now.';
  }

  return (
    <Card title="Set a limit">
      <p class="dim">A tighter limit holds at once. A looser one waits, to give you time to think.</p>
      <Form action="Save the limit" onSubmit={save}>
        <div class="pair">
          <Select label="Limit on" value={kind} set={setKind} options={LimitKind.options} />
          <Select label="For each" value={period} set={setPeriod} options={LimitPeriod.options} />
        </div>
        <TextField
          label={`Amount (${code})`}
          hint="Leave it empty to remove the limit."
          value={amount}
          set={setAmount}
          inputMode="decimal"
          maxLength={AMOUNT_LENGTH}
        />
      </Form>
    </Card>
  );
}
