import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  title: string;
  /** Without it, Escape does not close the dialog. */
  onDismiss?: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onDismiss, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const show = () => void (dialog.current?.isConnected && dialog.current.showModal());
  useLayoutEffect(() => {
    const opener = document.activeElement;
    show();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onDismiss ?? show}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}
