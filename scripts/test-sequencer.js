import Sequencer from '@jest/test-sequencer';

/** With no timings from an earlier run, Jest goes by a file's size. These are small and slow, and would run last, alone. */
const FIRST = /test\/(web\/|cluster\/|both\/(crash|expiry))/;

export default class extends Sequencer {
  sort(tests) {
    const sorted = super.sort(tests);
    return [...sorted.filter(({ path }) => FIRST.test(path)), ...sorted.filter(({ path }) => !FIRST.test(path))];
  }
}
