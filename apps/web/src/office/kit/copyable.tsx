import { useId, useRef, useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';

export function Copyable({ label, text, hint }: { label: string; text: string; hint?: string }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Over plain HTTP a page has no clipboard. The text is selected, for the person to copy.
    }
  }
  return (
    <div class="field copyable">
      <label for={id}>{label}</label>
      <div class="field-row">
        <input ref={input} id={id} type="text" readOnly value={text} />
        <button type="button" class="button" aria-describedby={id} onClick={() => void copy()}>
          {copied === text ? msg('Copied') : msg('Copy')}
        </button>
      </div>
      {hint && <small>{hint}</small>}
    </div>
  );
}
