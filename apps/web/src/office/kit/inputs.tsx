import type { OperatorClient } from '@croupier/client';
import type { GameListing } from '@croupier/contracts';
import { PLAY_CURRENCY } from '@croupier/money';
import { useId } from 'preact/hooks';
import { z } from 'zod';
import { msg } from '../../language/messages.js';
import { preference } from '../../session/storage.js';
import { AMOUNT_LENGTH, Select, TextField } from '../../ui/fields.js';
import { Form } from '../../ui/form.js';
import { saveFile } from '../../ui/save-file.js';
import { readNumber } from '../../ui/typed-number.js';
import { addDays, dayIn, type Days, faultsOfDays, monthStart } from './calendar.js';
import { isZero } from './cells.js';

interface FieldProps<Value> {
  label: string;
  value: Value;
  set: (value: Value) => void;
}

export function AmountField(props: FieldProps<string> & { placeholder?: string; hint?: string }) {
  return <TextField {...props} inputMode="decimal" maxLength={AMOUNT_LENGTH} />;
}

/** Decimal text for the API, or an error that names the field. */
export function readAmount(text: string, label: string): string {
  const typed = readNumber(text);
  if ('fault' in typed) throw new Error(`${label}: ${typed.fault}`);
  if (isZero(typed.number)) throw new Error(msg('{label}: It must be more than zero.', { label }));
  return typed.number;
}

export function CountField(props: FieldProps<string> & { hint?: string }) {
  return <TextField {...props} inputMode="numeric" maxLength={AMOUNT_LENGTH} />;
}

export function readCount(text: string, label: string, least: number, most: number): number {
  const typed = readNumber(text);
  const count = 'fault' in typed || typed.number.includes('.') ? NaN : Number(typed.number);
  if (count >= least && count <= most) return count;
  throw new Error(msg('{label}: Type a whole number from {least, number} to {most, number}.', { label, least, most }));
}

export function currenciesOf(games: GameListing[]): string[] {
  const codes = games.flatMap(({ limits }) => limits.map(({ currency }) => currency));
  return [...new Set(codes)].filter((code) => code !== PLAY_CURRENCY);
}

export const readCurrencies = async (staff: OperatorClient) => currenciesOf(await staff.games());

export function CurrencyField({
  label = msg('Currency'),
  ...field
}: Omit<FieldProps<string>, 'label'> & { label?: string; options: string[] }) {
  return <Select {...field} label={label} name={String} />;
}

interface ChecksProps extends FieldProps<string[]> {
  options: string[];
  name?: (option: string) => string;
  hint?: string;
}

export function Checks({ label, value, set, options, name = String, hint }: ChecksProps) {
  const flip = (one: string) => set(options.filter((option) => value.includes(option) !== (option === one)));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="checks-grid">
        {options.map((option) => (
          <label class="check">
            <input type="checkbox" checked={value.includes(option)} onChange={() => flip(option)} />
            {name(option)}
          </label>
        ))}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

const BROWSER_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;
const ZONES = [...new Set(['UTC', BROWSER_ZONE, ...Intl.supportedValuesOf('timeZone')])];

/** Where the dashboard's and the reports' days begin. */
export const timeZone = preference('office.timeZone', z.enum(ZONES), BROWSER_ZONE);

export function TimeZoneField() {
  return <Select label={msg('Time zone')} value={timeZone.value} set={timeZone.choose} options={ZONES} name={String} />;
}

/** Text, since a browser's own date field gives an empty value for a date that is half typed. */
export function DayField({ label, value, set, fault }: FieldProps<string> & { fault?: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        value={value}
        placeholder={msg('YYYY-MM-DD')}
        autocomplete="off"
        aria-invalid={fault !== undefined}
        aria-describedby={fault && `${id}-fault`}
        onInput={(event) => set(event.currentTarget.value.trim())}
      />
      {fault && (
        <small id={`${id}-fault`} class="bad">
          {fault}
        </small>
      )}
    </div>
  );
}

export function thisMonth(): Days {
  const today = dayIn(timeZone.value);
  return { first: monthStart(today), last: today };
}

export function DaysFields({ value, set }: Omit<FieldProps<Days>, 'label'>) {
  const faults = faultsOfDays(value);
  const field = (label: string, name: keyof Days) => (
    <DayField label={label} value={value[name]} set={(day) => set({ ...value, [name]: day })} fault={faults?.[name]} />
  );
  return (
    <>
      {field(msg('First day'), 'first')}
      {field(msg('Last day'), 'last')}
    </>
  );
}

export function UsualDays({ value, set }: Omit<FieldProps<Days>, 'label'>) {
  const today = dayIn(timeZone.value);
  const usual: [string, Days][] = [
    [msg('Yesterday'), { first: addDays(today, -1), last: addDays(today, -1) }],
    [msg('This month'), thisMonth()],
    [msg('Last month'), { first: monthStart(today, -1), last: addDays(monthStart(today), -1) }],
    [msg('This year'), { first: `${today.slice(0, 4)}-01-01`, last: today }],
  ];
  const current = usual.find(([, { first, last }]) => first === value.first && last === value.last);
  return (
    <div class="tabs">
      {usual.map((choice) => (
        <button type="button" aria-pressed={choice === current} onClick={() => set(choice[1])}>
          {choice[0]}
        </button>
      ))}
    </div>
  );
}

export function UnusableDays() {
  return (
    <p class="alert" role="alert">
      {msg('Nothing is shown until the dates can be used.')}
    </p>
  );
}

export function SaveCsv({ name, read }: { name: string; read: () => Promise<string> }) {
  const save = async () => saveFile(`${name}.csv`, 'text/csv', await read());
  return <Form action={msg('Save as CSV')} tone="plain" onSubmit={save} />;
}
