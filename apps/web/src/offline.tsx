import './ui/base.css';
import './shell/shell.css';
import { render } from 'preact';
import { Brand } from './shell/brand.js';
import { place } from './shell/location.js';
import { Verifier } from './verify/verifier.js';

function OfflineVerifier() {
  return (
    <>
      <header class="header">
        <Brand href="#/verify" />
      </header>
      <main class="page">
        <Verifier query={place.value.query} />
      </main>
    </>
  );
}

render(<OfflineVerifier />, document.getElementById('app') ?? document.body);
