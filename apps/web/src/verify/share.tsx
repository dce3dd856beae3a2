import { useState } from 'preact/hooks';
import { msg } from '../language/messages.js';
import { launched } from '../session/launched.js';
import { atRoot } from '../shell/root.js';

/** `to` is a fragment. */
export function ShareLink({ to, children }: { to: string; children: string }) {
  const [copied, setCopied] = useState<string>();
  // A launched page opens for nobody else, so its links lead to the gateway's own verifier.
  const url = launched() ? atRoot(to) : new URL(to, location.href).href;
  // A page that is served without TLS has no clipboard, but the link beside it can still be copied by hand.
  const copy = () => void navigator.clipboard.writeText(url).then(() => setCopied(to));
  return (
    <>
      <a class="button" href={launched() ? url : to} target={launched() && '_blank'}>
        {children}
      </a>
      {isSecureContext && (
        <button type="button" class="button" onClick={copy}>
          {copied === to ? msg('Copied') : msg('Copy the link')}
        </button>
      )}
    </>
  );
}
