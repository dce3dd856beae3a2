import { isProblem, UnansweredError } from '@croupier/client';
import type { ComponentChildren } from 'preact';
import { msg } from '../../language/messages.js';
import { classes } from '../../ui/classes.js';
import { detailOf } from '../../ui/explain.js';
import { Spinner } from '../../ui/load.js';
import { type Reading, refresh } from './refresh.js';

interface PanelProps {
  title: string;
  about?: string;
  /** Controls that stand beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Panel({ title, about, tools, children }: PanelProps) {
  return (
    <section class="card" aria-label={title}>
      <div class="panel-head">
        <div>
          <h2>{title}</h2>
          {about && <p class="dim">{about}</p>}
        </div>
        {tools && <div class="row">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

export function causeOf(error: unknown): string {
  if (!(error instanceof UnansweredError)) return detailOf(error);
  return isProblem(error.cause) ? detailOf(error.cause) : msg('The server did not answer.');
}

interface ReadProps<Value> {
  from: Reading<Value>;
  children: (value: Value) => ComponentChildren;
}

/** A failure takes the place of what was shown before. While a refresh is under way, that is greyed. */
export function Read<Value>({ from: { result, isOld }, children }: ReadProps<Value>) {
  if (!result) return <Spinner />;
  return (
    <div class={classes('stack', { old: isOld })} aria-busy={isOld}>
      {'value' in result ? (
        children(result.value)
      ) : (
        <div class="alert" role="alert">
          <span>
            <strong>{msg('This could not be loaded.')}</strong> {causeOf(result.error)}
          </span>
          <button type="button" class="button" onClick={refresh}>
            {msg('Try again')}
          </button>
        </div>
      )}
    </div>
  );
}

export type Tone = 'good' | 'warn' | 'bad' | 'dim';

export function Badge({ tone = 'dim', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
