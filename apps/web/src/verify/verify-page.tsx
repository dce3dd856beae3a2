import type { Place } from '../shell/location.js';
import { Verifier } from './verifier.js';

export default function VerifyPage({ query }: Place) {
  return (
    <Verifier query={query}>
      <a href="verifier.html" download>
        Download it as one file
      </a>{' '}
      to use it offline.
    </Verifier>
  );
}
