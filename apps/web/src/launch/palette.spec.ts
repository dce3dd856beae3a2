import fc from 'fast-check';
import { paletteOf } from './palette.js';

/** The app's fixed colours of text, from base.css. */
const TEXTS = ['#eef3f8', '#a2b3c5', '#45e0a0', '#ff8591', '#6cb8ff', '#f5c451'];

function luminance(hex: string): number {
  const [red, green, blue] = hex
    .match(/\w\w/g)
    .map((digits) => parseInt(digits, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...pair: string[]): number {
  const [dark, light] = pair.map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

const channel = fc.oneof(fc.constantFrom(0, 1, 255), fc.nat(255));
const colour = fc.tuple(channel, channel, channel).map((bytes) => `#${Buffer.from(bytes).toString('hex')}`);

test('whatever the two colours, all text has a contrast of 4.5 to 1', () => {
  const isReadable = (accent: string, background: string) => {
    const palette = paletteOf({ accent, background });
    expect(Object.values(palette).join('')).toMatch(/^(#[0-9a-f]{6})+$/);
    expect([palette['--accent'], palette['--bar']]).toEqual([accent, background]);
    const surfaces = ['--page', '--ink', '--well', '--panel', '--raised'].map((name) => palette[name]);
    const pairs = [
      [accent, palette['--on-accent']],
      [background, palette['--on-bar']],
      ...surfaces.flatMap((surface) => [...TEXTS, palette['--gold']].map((text) => [surface, text])),
    ];
    expect(pairs.filter((pair) => contrast(...pair) < 4.5)).toEqual([]);
  };
  fc.assert(fc.property(colour, colour, isReadable), { numRuns: 1_000 });
});

test('a dark background and a light accent are used as they are, and no theme changes nothing', () => {
  expect(paletteOf({ background: '#1a1030', accent: '#ffb000' })).toMatchObject({
    '--page': '#1a1030',
    '--gold': '#ffb000',
  });
  expect(paletteOf({})).toEqual({});
});
