import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Alert } from './load.js';

interface FormProps {
  /** The button's label. */
  action: string;
  tone?: 'primary' | 'danger' | 'plain';
  /** What it returns, if that is text, is shown as its outcome. */
  onSubmit: () => Promise<string | void> | void;
  children?: ComponentChildren;
}

/** A form that is sent once at a time, and shows what came of it. */
export function Form({ action, tone = 'primary', onSubmit, children }: FormProps) {
  const [state, setState] = useState<{ isBusy?: true; error?: unknown; done?: string }>({});
  async function submit(event: Event) {
    event.preventDefault();
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      setState({ done: (await onSubmit()) ?? undefined });
    } catch (error) {
      setState({ error });
    }
  }
  return (
    <form class="stack" onSubmit={(event) => void submit(event)}>
      {children}
      <button class={`button ${tone}`} aria-disabled={state.isBusy}>
        {action}
      </button>
      {state.error !== undefined && <Alert error={state.error} />}
      {state.done && (
        <p class="good" role="status">
          {state.done}
        </p>
      )}
    </form>
  );
}
