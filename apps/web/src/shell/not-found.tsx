import { Heading } from '../ui/heading.js';

export function NotFound() {
  return (
    <section class="card narrow">
      <Heading title="Nothing is here">The link may be old, or this house does not offer that game.</Heading>
      <a class="button primary" href="#/">
        Back to the lobby
      </a>
    </section>
  );
}
