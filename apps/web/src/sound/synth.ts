/** Every sound is made here from oscillators and noise. */
import { signal } from '@preact/signals';
import { stored } from '../session/storage.js';

const VOLUME = 0.5;
const SILENT = 0.0001;

const saved = stored('localStorage', 'muted');
export const isMuted = signal(saved.get() === 'true');

let output: GainNode | undefined;

export function toggleMute(): void {
  saved.set(String((isMuted.value = !isMuted.value)));
  if (output) output.gain.value = isMuted.value ? 0 : VOLUME;
}

/** A browser allows sound only after the user has done something. */
function speaker(): GainNode | undefined {
  if (isMuted.peek() || navigator.userActivation?.hasBeenActive === false) return undefined;
  if (!output) {
    output = new GainNode(new AudioContext(), { gain: VOLUME });
    output.connect(output.context.destination);
  }
  return output;
}

interface Envelope {
  seconds: number;
  gain?: number;
  after?: number;
}

function strike(out: GainNode, source: AudioScheduledSourceNode, via: AudioNode, envelope: Envelope): void {
  const { seconds, gain = 0.25, after = 0 } = envelope;
  const start = out.context.currentTime + after;
  const level = new GainNode(out.context, { gain: SILENT });
  level.gain.setValueAtTime(SILENT, start).exponentialRampToValueAtTime(gain, start + 0.008);
  level.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  via.connect(level).connect(out);
  source.start(start);
  source.stop(start + seconds);
}

export function tone(hertz: number, shape: Envelope & { type?: OscillatorType; glideTo?: number }): void {
  const out = speaker();
  if (!out) return;
  const source = new OscillatorNode(out.context, { frequency: hertz, type: shape.type ?? 'sine' });
  const end = out.context.currentTime + (shape.after ?? 0) + shape.seconds;
  if (shape.glideTo) source.frequency.exponentialRampToValueAtTime(shape.glideTo, end);
  strike(out, source, source, shape);
}

export function noise(cutoffHertz: number, envelope: Envelope): void {
  const out = speaker();
  if (!out) return;
  const { sampleRate } = out.context;
  const samples = Float32Array.from({ length: sampleRate * envelope.seconds }, () => Math.random() * 2 - 1);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(out.context, { buffer });
  strike(out, source, source.connect(new BiquadFilterNode(out.context, { frequency: cutoffHertz })), envelope);
}

/** Two notes that beat against each other until the returned function stops them. */
export function drone(hertz: number, beatsPerSecond: number, gain: number): () => void {
  const out = speaker();
  if (!out) return () => undefined;
  const level = new GainNode(out.context, { gain: 0 });
  level.gain.setTargetAtTime(gain, out.context.currentTime, 0.2);
  level.connect(out);
  const voices = [hertz, hertz + beatsPerSecond].map((frequency) => new OscillatorNode(out.context, { frequency }));
  for (const voice of voices) {
    voice.connect(level);
    voice.start();
  }
  return () => {
    level.gain.setTargetAtTime(0, out.context.currentTime, 0.05);
    for (const voice of voices) voice.stop(out.context.currentTime + 0.3);
  };
}
