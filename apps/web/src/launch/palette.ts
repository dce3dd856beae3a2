/** A brand's two colours as the app's own. Luminance and contrast are those of WCAG 2.2. */
import type { Theme } from '@croupier/contracts';

/** Red, green and blue in linear light, from 0 to 1, in which luminance is a weighted sum. */
type Light = number[];

const WEIGHTS = [0.2126, 0.7152, 0.0722];
/** The luminance of each of the app's surfaces. The boards, and all text on them, are drawn for these. */
const SURFACES = { '--ink': 0.0055, '--well': 0.007, '--panel': 0.0125, '--raised': 0.026, '--line': 0.04 };
/** The least at which a colour can be read on the lightest surface, and the darkest can be read on it. */
const READABLE = 0.32;
/** Where black and white have the same contrast, 4.58 to 1. */
const MIDDLE = 0.179;
/** A strong colour would drown the boards. */
const GREY_SHARE = 0.25;

function lightOf(hex: string): Light {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  return channels.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
}

function hexOf(light: Light): string {
  const channels = light.map((value) => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055));
  const digits = (value: number) => Math.round(value * 255).toString(16);
  return `#${channels.map((value) => digits(value).padStart(2, '0')).join('')}`;
}

const luminanceOf = (light: Light) => light.reduce((sum, value, at) => sum + value * (WEIGHTS[at] ?? 0), 0);

const textOn = (light: Light) => (luminanceOf(light) > MIDDLE ? '#000000' : '#ffffff');

function shade(light: Light, luminance: number): string {
  const own = luminanceOf(light);
  return hexOf(light.map((value) => luminance * (own === 0 ? 1 : GREY_SHARE + ((1 - GREY_SHARE) * value) / own)));
}

/** It is turned up as far as it goes before any white is added, which keeps its hue. */
function lightened(light: Light): string {
  const gain = Math.min(READABLE / luminanceOf(light), 1 / Math.max(...light));
  const bright = gain > 1 && gain < Infinity ? light.map((value) => value * gain) : light;
  const own = luminanceOf(bright);
  const white = own >= READABLE ? 0 : (READABLE - own) / (1 - own);
  return hexOf(bright.map((value) => value + white * (1 - value)));
}

function backgrounds(hex: string): Record<string, string> {
  const light = lightOf(hex);
  const surfaces = Object.entries(SURFACES).map(([name, luminance]) => [name, shade(light, luminance)] as const);
  const page = luminanceOf(light) <= SURFACES['--raised'] ? hex : shade(light, SURFACES['--ink']);
  return { ...Object.fromEntries(surfaces), '--page': page, '--bar': hex, '--on-bar': textOn(light) };
}

function accents(hex: string): Record<string, string> {
  const light = lightOf(hex);
  return { '--accent': hex, '--on-accent': textOn(light), '--gold': lightened(light) };
}

/** The header and the main buttons get the exact colours. Whatever bears or is other text gets a shade that can be read. */
export function paletteOf({ accent, background }: Theme): Record<string, string> {
  return { ...(background && backgrounds(background)), ...(accent && accents(accent)) };
}
