import type { ComponentChildren } from 'preact';
import { Icon } from './icon.js';

export type Tone = 'good' | 'bad' | 'dim';

export const MARKS = { good: 'check', bad: 'cross', dim: 'wait' } as const;

export function Verdict({ tone, title, children }: { tone: Tone; title: string; children?: ComponentChildren }) {
  return (
    <div class={`verdict ${tone}`} role="status">
      <Icon name={MARKS[tone]} />
      <div>
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
    </div>
  );
}
