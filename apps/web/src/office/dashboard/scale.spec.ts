import { marksFor } from './scale.js';

test.each([
  [[], false, ['1', '0']],
  [['0.00', '0.00'], false, ['1', '0']],
  [['3', '1'], true, ['3', '2', '1', '0']],
  [['1'], true, ['1', '0']],
  [['731.50', '12.00'], false, ['800', '600', '400', '200', '0']],
  [['-31.00', '55.25'], false, ['100', '50', '0', '-50']],
  [['-0.30'], false, ['0', '-0.1', '-0.2', '-0.3']],
  [['0.000000000000000002'], false, ['0.000000000000000002', '0.000000000000000001', '0']],
])('the axis for %j', (values, isWhole, marks) => {
  expect(marksFor(values, isWhole).map((mark) => mark.toString(20))).toEqual(marks);
});
