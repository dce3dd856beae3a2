import { stored } from '../session/storage.js';
import { href, place, replacePlace } from '../shell/location.js';
import { type Catalogue, extendCatalogue, setCatalogue } from './messages.js';

type Load = () => Promise<{ default: Catalogue }>;

interface Language {
  /** In that language. */
  name: string;
  /** For a translation that no speaker has checked. */
  caveat?: string;
  load?: Load;
  /** The back office's own messages, which no player has to download. */
  loadOffice?: Load;
}

export const LANGUAGES = new Map<string, Language>([
  ['en', { name: 'English' }],
  [
    'es',
    {
      name: 'Español',
      caveat: 'Traducido por un modelo de lenguaje.',
      load: () => import('./es.json'),
      loadOffice: () => import('../office/es.json'),
    },
  ],
]);

const chosen = stored('localStorage', 'language');

const codeOf = (tag?: string | null) => tag?.toLowerCase().split(/[-_]/)[0] ?? '';

/** The language of the launch or the link, or else the one last chosen here, or else the browser's. */
export async function loadLanguage(launchedIn?: string): Promise<void> {
  const linked = codeOf(launchedIn ?? place.value.query.get('lang'));
  if (LANGUAGES.has(linked)) chosen.set(linked);
  const code = [chosen.get(), ...navigator.languages].map(codeOf).find((one) => LANGUAGES.has(one)) ?? 'en';
  setCatalogue(code, (await LANGUAGES.get(code)?.load?.())?.default ?? {});
  document.documentElement.lang = code;
}

export async function loadOfficeMessages(): Promise<void> {
  extendCatalogue((await LANGUAGES.get(document.documentElement.lang)?.loadOffice?.())?.default ?? {});
}

/** Text is looked up as modules load, so another language takes a reload. */
export function switchLanguage(lang: string): void {
  const { path, query } = place.value;
  replacePlace(href(path.join('/'), { ...Object.fromEntries(query), lang }));
  location.reload();
}
