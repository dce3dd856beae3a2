import { traceIdOf, traceparentFor } from './traceparent.js';

const [trace, parent] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];

test.each([`00-${trace}-${parent}-01`, `cc-${trace}-${parent}-01-more`])('%s is taken', (header) => {
  expect(traceparentFor(header)).toBe(`00-${trace}-${parent}-01`);
  expect(traceIdOf(traceparentFor(header))).toBe(trace);
});

test.each([
  undefined,
  '<b>x</b>',
  `ff-${trace}-${parent}-01`,
  `00-${trace}-${parent}-01-more`,
  `00-${trace.toUpperCase()}-${parent}-01`,
  `00-${'0'.repeat(32)}-${parent}-01`,
  `00-${trace}-${'0'.repeat(16)}-01`,
])('%s is replaced by a new one', (header) => {
  const made = traceparentFor(header);
  expect(traceparentFor(made)).toBe(made);
  expect(traceparentFor(header)).not.toBe(made);
});
