/** The app routes by the URL's fragment, so that a seed or a token in a link never reaches a server or its logs. */
import { signal } from '@preact/signals';

export interface Place {
  /** The path's segments, such as `['play', 'mines']`. */
  path: string[];
  query: URLSearchParams;
}

function read(): Place {
  const [path = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  return { path: path.split('/'), query: new URLSearchParams(query.join('?')) };
}

export const place = signal(read());
addEventListener('hashchange', () => (place.value = read()));

export function href(path: string, query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return `#/${path}${search && `?${search}`}`;
}

/** Goes there and leaves no trace of the present address in the history. */
export function replacePlace(to: string): void {
  history.replaceState(null, '', to);
  place.value = read();
}
