import { Breaker } from './breaker.js';

function breakerAndClock() {
  const clock = { ms: 0 };
  const breaker = new Breaker(() => clock.ms);
  const call = (isAnswered) => {
    breaker.started();
    breaker.ended(isAnswered);
  };
  const admitsAt = (...times) => times.filter((ms) => ((clock.ms = ms), breaker.admit()));
  return { breaker, call, admitsAt };
}

test('five failures in a row let one trial through each second, until one is answered', () => {
  const { call, admitsAt } = breakerAndClock();
  for (const isAnswered of [false, false, false, false, true, false, false, false, false]) call(isAnswered);
  expect(admitsAt(0, 1)).toEqual([0, 1]);
  call(false);
  expect(admitsAt(2, 1_000, 1_001, 1_002, 2_000, 2_001)).toEqual([1_001, 2_001]);
  call(true);
  expect(admitsAt(2_002, 2_003)).toEqual([2_002, 2_003]);
});

test('two seconds of silence are enough, before any call has timed out', () => {
  const { breaker, admitsAt } = breakerAndClock();
  breaker.started();
  expect(admitsAt(1_999, 2_000, 2_998, 2_999, 3_000)).toEqual([1_999, 2_999]);
});

test('neither idleness nor one lost call among answered ones is silence', () => {
  const { breaker, call, admitsAt } = breakerAndClock();
  call(false);
  expect(admitsAt(9_000, 9_001)).toEqual([9_000, 9_001]);
  breaker.started();
  call(true);
  expect(admitsAt(13_000, 13_001)).toEqual([13_000, 13_001]);
});
