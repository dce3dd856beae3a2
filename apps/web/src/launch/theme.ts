import type { Theme } from '@croupier/contracts';
import { paletteOf } from './palette.js';

export function applyTheme(theme: Theme): void {
  for (const [name, colour] of Object.entries(paletteOf(theme)))
    document.documentElement.style.setProperty(name, colour);
}
