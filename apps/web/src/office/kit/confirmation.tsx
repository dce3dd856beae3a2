/** Every change goes through `ask`: it says what will happen, takes a reason, and sends it under one idempotency key. */
import { isProblem, type Keyed, randomText, UnansweredError } from '@croupier/client';
import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { TextField } from '../../ui/fields.js';
import { Icon } from '../../ui/icon.js';
import { Dialog } from './dialog.js';
import { causeOf } from './panel.js';
import { refresh } from './refresh.js';

const NOTE_LENGTH = 500;
const NOTES = { reason: msg('Reason'), actor: msg('Your name') };

export interface Signature {
  actor: string;
  reason: string;
}

export interface Action {
  /** The dialog's title and its button's label. */
  name: string;
  /** What it will do, in sentences. */
  effects: string[];
  /** What tells it from every other action, if its name and sentences do not. */
  subject?: string;
  warning?: string;
  isGrave?: boolean;
  /** For a route that records less than both, so that nobody is asked for a note that would be dropped. */
  records?: (keyof Signature)[];
  /** Gives the sentence that says what came of it. */
  send: (signature: Signature, keyed: Keyed) => Promise<string>;
}

interface Attempt {
  action: Action;
  signature: Signature;
  idempotencyKey: string;
}

const asked = signal<Action | undefined>(undefined);
const outcome = signal<string | undefined>(undefined);
/** The last action sent, if it may have taken effect. It outlasts its dialog, so that asking again repeats it. */
let unanswered: Attempt | undefined;
let lastActor = '';

export function ask(action: Action): void {
  outcome.value = undefined;
  asked.value ??= action;
}

export function forgetActions(): void {
  asked.value = outcome.value = unanswered = undefined;
  lastActor = '';
}

export function Confirmation() {
  useEffect(() => () => void (asked.value = outcome.value = undefined), []);
  return (
    <>
      {asked.value && <Question action={asked.value} />}
      <div class="office-outcome" role="status">
        {outcome.value && (
          <p class="notice" data-testid="outcome">
            {outcome.value}
            <button
              class="button icon-only"
              aria-label={msg('Close the notice')}
              onClick={() => (outcome.value = undefined)}
            >
              <Icon name="cross" />
            </button>
          </p>
        )}
      </div>
    </>
  );
}

const textOf = ({ name, effects, subject }: Action) => subject ?? JSON.stringify([name, effects]);

/** Being turned away at the door says nothing of an earlier attempt. */
const isFinal = (error: unknown) => isProblem(error) && error.status !== 401 && error.status !== 429;

function Question({ action }: { action: Action }) {
  const { records = ['reason', 'actor'] } = action;
  const doubt = unanswered && textOf(unanswered.action) === textOf(action) ? unanswered : undefined;
  const [typed, setTyped] = useState(doubt?.signature ?? { actor: lastActor, reason: '' });
  const [state, setState] = useState<{ isBusy?: true; error?: unknown }>({});
  // State changes too late for the second of two quick clicks.
  const isSending = useRef(false);

  async function send(event: Event) {
    event.preventDefault();
    if (isSending.current) return;
    const signature = { actor: typed.actor.trim(), reason: typed.reason.trim() };
    const lacking = records.find((name) => signature[name] === '');
    if (lacking) return setState({ error: msg('{label}: The record needs it.', { label: NOTES[lacking] }) });

    isSending.current = true;
    setState({ isBusy: true });
    lastActor = signature.actor;
    const attempt = (unanswered = doubt ?? { action, signature, idempotencyKey: randomText() });
    try {
      outcome.value = await attempt.action.send(attempt.signature, { idempotencyKey: attempt.idempotencyKey });
      asked.value = unanswered = undefined;
    } catch (error) {
      if (doubt ? isFinal(error) : !(error instanceof UnansweredError)) unanswered = undefined;
      isSending.current = false;
      setState({ error });
    }
    refresh();
  }

  const close = () => (asked.value = undefined);
  const isInDoubt = doubt !== undefined && !state.isBusy;
  return (
    <Dialog title={action.name} onDismiss={state.isBusy ? undefined : close}>
      <form class="stack" onSubmit={(event) => void send(event)}>
        {action.effects.map((effect) => (
          <p>{effect}</p>
        ))}
        {action.warning && <p class="warn">{action.warning}</p>}
        {records.length > 0 && (
          <fieldset class="stack" disabled={doubt !== undefined}>
            {records.map((name) => (
              <TextField
                label={NOTES[name]}
                value={typed[name]}
                set={(text) => setTyped({ ...typed, [name]: text })}
                maxLength={NOTE_LENGTH}
              />
            ))}
          </fieldset>
        )}
        {(state.error !== undefined || isInDoubt) && (
          <p class="alert" role="alert">
            {state.error !== undefined && `${causeOf(state.error)} `}
            {isInDoubt && msg('This may have taken effect. Send it again to find out: it cannot take effect twice.')}
          </p>
        )}
        <div class="row dialog-buttons">
          <button type="button" class="button" disabled={state.isBusy} onClick={close}>
            {isInDoubt ? msg('dialog|Close') : msg('dialog|Go back')}
          </button>
          <button class={`button ${action.isGrave ? 'danger' : 'primary'}`} aria-disabled={state.isBusy}>
            {isInDoubt ? msg('Send it again') : action.name}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
