/** The page at `/play/BRAND`, which a casino opens. It has routes of its own, so no frame can hold the lobby or the office. */
import './ui/base.css';
import { render } from 'preact';
import { loadLanguage } from './language/languages.js';
import { arrive } from './launch/arrival.js';
import { applyTheme } from './launch/theme.js';
import { launched } from './session/launched.js';

const arrival = await arrive();
applyTheme(arrival.brand?.theme ?? {});
// Modules read their stored state and their text as they load, so both must be settled first.
await loadLanguage(launched()?.language);
const { LaunchApp } = await import('./launch/launch-app.js');
render(<LaunchApp {...arrival} />, document.getElementById('app') ?? document.body);
