import { msg } from '../language/messages.js';
import { launched } from '../session/launched.js';
import { Heading } from '../ui/heading.js';

export function NotFound() {
  return (
    <section class="card narrow">
      <Heading title={msg('Nothing is here')}>
        {msg('The link may be old, or this house does not offer that game.')}
      </Heading>
      <a class="button primary" href="#/">
        {launched() ? msg('Back to the game') : msg('Back to the lobby')}
      </a>
    </section>
  );
}
