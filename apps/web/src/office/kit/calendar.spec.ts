import { boundsOf, dayIn, faultsOfDays, monthStart, periodsOf } from './calendar.js';

test('a moment is on the day that its time zone has', () => {
  const now = Date.parse('2026-03-31T18:15:00Z');
  expect(['UTC', 'Asia/Kathmandu', 'Pacific/Honolulu'].map((zone) => dayIn(zone, now))).toEqual([
    '2026-03-31',
    '2026-04-01',
    '2026-03-31',
  ]);
});

test('periods and bounds cross a leap day and a year', () => {
  expect(periodsOf({ first: '2028-02-28', last: '2028-03-01' }, 'day')).toEqual([
    '2028-02-28',
    '2028-02-29',
    '2028-03-01',
  ]);
  expect(periodsOf({ first: '2026-12-31', last: '2027-02-01' }, 'month')).toEqual(['2026-12', '2027-01', '2027-02']);
  expect(boundsOf({ first: '2026-12-01', last: '2026-12-31' })).toEqual({ from: '2026-12-01', to: '2027-01-01' });
  expect(monthStart('2027-01-31', -11)).toBe('2026-02-01');
});

test.each([
  ['', /^Write a date/],
  ['2026-1-5', /^Write a date/],
  ['31/01/2026', /^Write a date/],
  ['2026-02-29', /no such day/],
  ['2026-13-01', /no such day/],
  ['1969-12-31', /year must be/],
  ['9999-12-31', /year must be/],
  ['2025-12-31', /before the first/],
])('"%s" cannot end a range that starts in 2026', (last, fault) => {
  expect(faultsOfDays({ first: '2026-01-01', last }).last).toMatch(fault);
});

test('one day is a range', () => expect(faultsOfDays({ first: '2028-02-29', last: '2028-02-29' })).toBeUndefined());
