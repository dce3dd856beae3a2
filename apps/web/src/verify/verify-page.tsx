import { rich } from '../language/messages.js';
import type { Place } from '../shell/location.js';
import { atRoot } from '../shell/root.js';
import { Verifier } from './verifier.js';

export default function VerifyPage({ query }: Place) {
  return (
    <Verifier query={query}>
      {rich('<link>Download it as one file</link> to use it offline.', {
        link: (text) => (
          <a href={atRoot('verifier.html')} download>
            {text}
          </a>
        ),
      })}
    </Verifier>
  );
}
