/** What the player must hear on any page: trouble with the connection, an ended session, and results that came late. */
import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { msg } from '../language/messages.js';
import { insistentCalls, isOffline, slowRequests } from '../session/connection.js';
import { player, signedOut } from '../session/session.js';
import { Icon } from '../ui/icon.js';

interface Notice {
  text: string;
  link: string;
}

const MAX_NOTICES = 3;

const notices = signal<Notice[]>([]);

/** It stays until the player follows or closes it. */
export function notify(notice: Notice): void {
  notices.value = [...notices.value, notice].slice(-MAX_NOTICES);
}

function connectionTrouble(): string | undefined {
  if (!isOffline.value) return slowRequests.value > 0 ? msg('Still waiting for the house to answer…') : undefined;
  return insistentCalls.value > 0
    ? msg('Connection lost. Trying again; no bet will be placed twice.')
    : msg('Connection lost.');
}

export function Notices({ afterSignOut }: { afterSignOut: ComponentChildren }) {
  const trouble = connectionTrouble();
  return (
    <div class="notices" role="status">
      {trouble && <p class="notice warning">{trouble}</p>}
      {player.value && signedOut.value && (
        <p class="notice warning">
          {signedOut.value}
          {afterSignOut}
        </p>
      )}
      {notices.value.map((notice) => {
        const close = () => (notices.value = notices.value.filter((other) => other !== notice));
        return (
          <p class="notice">
            <a href={notice.link} onClick={close}>
              {notice.text}
            </a>
            <button class="button icon-only" aria-label={msg('Close the notice')} onClick={close}>
              <Icon name="cross" />
            </button>
          </p>
        );
      })}
    </div>
  );
}
