import { IntlMessageFormat } from 'intl-messageformat';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { msg, setCatalogue } from './messages.js';

const SOURCE = join(__dirname, '..');
const [spanish, officeSpanish] = ['language', 'office'].map((folder) =>
  JSON.parse(readFileSync(join(SOURCE, folder, 'es.json'), 'utf8')),
);

/** The first argument of each call of `msg` or `rich`. ESLint sees to it that it is a string literal. */
function messagesIn(file: string): string[] {
  const found = [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && ['msg', 'rich'].includes(node.expression.text)) found.push(node.arguments[0].text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(join(SOURCE, file), 'utf8'), ts.ScriptTarget.Latest));
  return found;
}

const files = readdirSync(SOURCE, { recursive: true }).filter((file) => /(?<!\.spec)\.tsx?$/.test(file));
const isOffice = (file: string) => file.startsWith('office');

function placeholdersIn(parts): string[] {
  return parts.flatMap(({ type, value, children = [], options = {} }) => [
    ...(type === 0 || value === undefined ? [] : [value]),
    ...placeholdersIn([...children, ...Object.values(options).flatMap((option) => option.value)]),
  ]);
}

const placeholdersOf = (text) => [...new Set(placeholdersIn(new IntlMessageFormat(text).getAst()))].sort();

test.each([
  ["players'", files.filter((file) => !isOffice(file)), spanish],
  ["back office's", files.filter(isOffice), officeSpanish],
])('the %s Spanish catalogue has each message of its source, and no other', (_, source, own) => {
  const used = new Set(source.flatMap(messagesIn));
  // The back office has the players' catalogue too.
  const missing = [...used].filter((text) => !(text in own || text in spanish));
  expect({ missing, unused: Object.keys(own).filter((text) => !used.has(text)) }).toEqual({ missing: [], unused: [] });
});

test('a translation has the placeholders of its message', () => {
  for (const [text, translation] of [spanish, officeSpanish].flatMap(Object.entries))
    expect([text, placeholdersOf(translation)]).toEqual([text, placeholdersOf(text)]);
});

test('a message follows the catalogue, hides its context, and leaves a value as text', () => {
  const hits = '{hits, plural, one {# hit} other {# hits}}';
  expect([msg('verb|Draw'), msg(hits, { hits: 1_000 }), msg('Hello {name}', { name: '<b>{x}' })]).toEqual([
    'Draw',
    '1,000 hits',
    'Hello <b>{x}',
  ]);
  setCatalogue('es', { [hits]: '{hits, plural, one {# acierto} other {# aciertos}}' });
  expect(msg(hits, { hits: 1 })).toBe('1 acierto');
});
