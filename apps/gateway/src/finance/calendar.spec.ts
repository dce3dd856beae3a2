import { Calendar } from './calendar.js';

const ALWAYS = { from: 0, to: Date.parse('2100-01-01') };

test.each([
  ['Europe/Malta', '2026-03-29', '2026-03-28T23:00', 23],
  ['Europe/Malta', '2026-10-25', '2026-10-24T22:00', 25],
  ['Asia/Kathmandu', '2026-02-01', '2026-01-31T18:15', 24],
  ['Australia/Lord_Howe', '2024-04-07', '2024-04-06T13:00', 24.5],
  // One has no midnight, and the other two.
  ['America/Santiago', '2024-09-08', '2024-09-08T04:00', 23],
  ['America/Havana', '2024-11-03', '2024-11-03T04:00', 25],
])('in %s, %s starts at %s and has %d hours', (zone, day, start, hours) => {
  const calendar = new Calendar(zone);
  const [{ name, from, to }] = calendar.periodsOf('day', calendar.intervalOf({ from: day }), {
    from: 0,
    to: Date.parse(day) + 3 * 86_400_000,
  });
  expect([name, from, (to - from) / 3_600_000]).toEqual([day, Date.parse(`${start}Z`), hours]);
});

test('a day that a zone skipped is no period', () => {
  const calendar = new Calendar('Pacific/Apia');
  const periods = calendar.periodsOf('day', calendar.intervalOf({ from: '2011-12-29', to: '2012-01-01' }), ALWAYS);
  expect(periods.map(({ name }) => name)).toEqual(['2011-12-29', '2011-12-31']);
});

test('a month is cut to the range, and keeps its own end however early the entries stop', () => {
  const calendar = new Calendar();
  const extent = { from: Date.parse('2025-12-01'), to: Date.parse('2026-02-03') };
  expect(calendar.periodsOf('month', calendar.intervalOf({ from: '2026-01-31' }), extent)).toEqual([
    { name: '2026-01', from: Date.parse('2026-01-31'), to: Date.parse('2026-02-01') },
    { name: '2026-02', from: Date.parse('2026-02-01'), to: Date.parse('2026-03-01') },
  ]);
});
