import { msg } from '../language/messages.js';
import { launched } from '../session/launched.js';
import { Heading } from '../ui/heading.js';
import type { Mishap } from './arrival.js';

const AGAIN = msg('Open the game again from your casino. Your balance and any round in play are safe.');

const WORDS = {
  spent: [msg('This link has been used, or is too old'), AGAIN],
  forgotten: [msg('This browser has not kept your session'), AGAIN],
  unanswered: [
    msg('The house did not answer'),
    msg('Check your connection, then open the game again from your casino.'),
  ],
  expired: [msg('Your session has ended'), AGAIN],
  replayExpired: [msg('This replay has expired'), msg('Ask for a new link to the round.')],
} as const;

/** Only the casino can make a new launch, so there is nothing to try again here. */
export function DeadEnd({ why }: { why: Mishap | 'expired' | 'replayExpired' }) {
  const [title, advice] = WORDS[why];
  return (
    <section class="card narrow">
      <Heading title={title}>{advice}</Heading>
      <WayBack />
    </section>
  );
}

export function WayBack() {
  const { returnUrl, brand } = launched() ?? {};
  if (!returnUrl || !brand) return null;
  return (
    <a class="button way-back" href={returnUrl} target="_top">
      {msg('Back to {casino}', { casino: brand.name })}
    </a>
  );
}
