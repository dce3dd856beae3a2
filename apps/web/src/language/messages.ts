/** A message is written in English where it is used, in ICU's syntax. That text is its key in each other catalogue. */
import { IntlMessageFormat } from 'intl-messageformat';
import type { ComponentChildren } from 'preact';

export type Catalogue = Readonly<Partial<Record<string, string>>>;

type Tag = (inside: ComponentChildren[]) => ComponentChildren;

/** As in `verb|Draw`: it tells apart two meanings of one English text, and is not shown. */
const CONTEXT = /^[a-z ]+\|/;

const formats = new Map<string, IntlMessageFormat>();
let [language, catalogue]: [string, Catalogue] = ['en', {}];

/** Call it before any module that has text is loaded. */
export function setCatalogue(code: string, messages: Catalogue): void {
  [language, catalogue] = [code, messages];
  formats.clear();
}

/** For a part of the app that brings its own messages. Call it before that part's modules are loaded. */
export function extendCatalogue(messages: Catalogue): void {
  catalogue = { ...messages, ...catalogue };
}

/** Plurals follow the language, and numbers the browser. */
const formatters = {
  getPluralRules: (_: unknown, options?: Intl.PluralRulesOptions) => new Intl.PluralRules(language, options),
  getNumberFormat: (_: unknown, options?: object) => new Intl.NumberFormat(undefined, options),
  getDateTimeFormat: (_: unknown, options?: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(undefined, options),
};

function formatOf(text: string): IntlMessageFormat {
  const format =
    formats.get(text) ??
    new IntlMessageFormat(catalogue[text] ?? text.replace(CONTEXT, ''), language, undefined, { formatters });
  formats.set(text, format);
  return format;
}

/** `text` must be one string literal, so that the catalogues can be checked against the source. */
export function msg(text: string, values?: Record<string, string | number>): string {
  return String(formatOf(text).format(values));
}

/** A message that holds elements: as values, or as tags such as `<link>this</link>`. */
export function rich(text: string, values: Record<string, ComponentChildren | Tag>): ComponentChildren {
  return formatOf(text).format<ComponentChildren>(values);
}
