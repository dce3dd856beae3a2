import { drone, noise, tone } from './synth.js';

const above = (hertz: number, semitones: number) => hertz * 2 ** (semitones / 12);

export const sounds = {
  bet: () => tone(520, { seconds: 0.07, type: 'triangle', glideTo: 700, gain: 0.15 }),
  tick: () => tone(1_300, { seconds: 0.03, type: 'triangle', gain: 0.08 }),
  card: () => noise(5_000, { seconds: 0.07, gain: 0.12 }),
  thud: () => tone(170, { seconds: 0.12, glideTo: 80, gain: 0.3 }),
  loss: () => tone(220, { seconds: 0.25, glideTo: 150, gain: 0.1 }),

  win: () => {
    for (const [i, semitones] of [0, 4, 7, 12].entries()) {
      tone(above(523, semitones), { seconds: 0.35, after: i * 0.07, type: 'triangle', gain: 0.16 });
    }
  },

  /** A chime that is a semitone higher at each step of a climb, over three octaves. */
  climb(step: number) {
    const hertz = above(392, Math.min(step, 36));
    tone(hertz, { seconds: 0.4 });
    tone(hertz * 1.5, { seconds: 0.3, after: 0.05, gain: 0.08 });
  },

  explosion: () => {
    noise(900, { seconds: 0.9, gain: 0.9 });
    tone(130, { seconds: 0.7, glideTo: 28, gain: 0.7 });
  },

  /** Higher, faster and louder as `tension` goes from 0 to 1. */
  suspense: (tension: number) => drone(above(82, 14 * tension), 1.5 + 7 * tension, 0.015 + 0.05 * tension),
};
