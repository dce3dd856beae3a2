import { CurrencyCode, type Rates } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { money } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { AmountField, readAmount, readCurrencies } from '../kit/inputs.js';
import { List } from '../kit/list.js';
import { Badge, Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';

const CODE_LENGTH = 12;

export function RatesScreen() {
  const { staff, may } = useDesk();
  const reading = useReading(() => Promise.all([staff.rates(), readCurrencies(staff)]));
  return (
    <Read from={reading}>
      {([table, offered]) => {
        const { base, rates } = table;
        const currencies = [...new Set([...offered, ...Object.keys(rates)])];
        return (
          <div class="columns">
            <Panel
              title={msg('Rates in force')}
              about={msg("Players' limits and reports use them. Balances are never converted.")}
            >
              <List
                caption={msg('Rates')}
                empty={msg('No rate is set.')}
                rows={base === null ? [] : currencies.filter((code) => code !== base)}
                columns={[
                  { head: msg('Currency'), cell: (code) => `1 ${code}` },
                  {
                    head: msg('Is worth'),
                    kind: 'numeric',
                    cell: (code) =>
                      rates[code] ? money(rates[code], base ?? '') : <Badge tone="warn">{msg('No rate')}</Badge>,
                  },
                ]}
              />
            </Panel>
            {may.changeDeployment && <RatesForm table={table} currencies={currencies} />}
          </div>
        );
      }}
    </Read>
  );
}

function RatesForm({ table, currencies }: { table: Rates; currencies: string[] }) {
  const { staff } = useDesk();
  const [typedBase, setBase] = useState<string>();
  const [texts, setTexts] = useState<Record<string, string>>({});
  const base = typedBase ?? table.base ?? currencies[0] ?? '';
  const others = currencies.filter((code) => code !== base);
  const labelOf = (code: string) => msg('1 {code} in {base}', { code, base });

  function save() {
    if (!CurrencyCode.safeParse(base).success) throw new Error(msg('The base must be a currency code, such as EUR.'));
    const given = others.filter((code) => texts[code]?.trim());
    if (given.length === 0) throw new Error(msg('Type at least one rate.'));
    const rates = given.map((code) => [code, readAmount(texts[code] ?? '', labelOf(code))] as const);
    const isRebased = table.base !== null && table.base !== base;
    ask({
      name: msg('Set the rates'),
      isGrave: isRebased,
      effects: [
        ...rates.map(([code, rate]) => {
          const [after, before] = [money(rate, base), isRebased ? undefined : table.rates[code]];
          return before === undefined
            ? msg('1 {code} will be worth {after}.', { code, after })
            : msg('1 {code} will be worth {after}, in place of {before}.', {
                code,
                after,
                before: money(before, base),
              });
        }),
        ...(isRebased ? [msg('The base changes, so all rates in {old} are dropped.', { old: table.base ?? '' })] : []),
        msg('Rounds that have settled keep the rate that they had.'),
      ],
      async send(signature, keyed) {
        await staff.setRates({ base, rates: Object.fromEntries(rates), ...signature }, keyed);
        setTexts({});
        return msg('The rates are set.');
      },
    });
  }

  return (
    <Panel title={msg('New rates')} about={msg('A currency that you leave empty keeps its rate.')}>
      <Form action={msg('Set the rates…')} onSubmit={save}>
        <div class="fields">
          <TextField
            label={msg('Base currency')}
            value={base}
            set={(text) => setBase(text.trim().toUpperCase())}
            maxLength={CODE_LENGTH}
          />
          {others.map((code) => (
            <AmountField
              key={code}
              label={labelOf(code)}
              value={texts[code] ?? ''}
              set={(text) => setTexts({ ...texts, [code]: text })}
            />
          ))}
        </div>
      </Form>
    </Panel>
  );
}
