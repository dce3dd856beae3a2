import { Lettering, Picture } from '../../art/picture.js';
import { words } from '../../ui/format.js';
import type { Theme } from './slot.js';

export const nameIn = (theme: Theme, id: string) => (Object.hasOwn(theme, id) && theme[id]?.name) || words(id);

export function letter(text: string, fill: string) {
  return (
    <Lettering size={text.length > 1 ? 56 : 68} fill={fill}>
      {text}
    </Lettering>
  );
}

/** A symbol that the theme lacks, as in an operator's own slot, is its initials on a disc. */
function monogram(id: string) {
  const hue = [...id].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 360, 0);
  return (
    <>
      <circle cx="50" cy="50" r="42" fill={`hsl(${hue} 75% 68%)`} />
      <Lettering size={36} fill="#0b1118">
        {words(id.slice(0, 2))}
      </Lettering>
    </>
  );
}

export function SlotSymbol({ theme, id }: { theme: Theme; id: string }) {
  return (
    <Picture label={nameIn(theme, id)}>
      {Object.hasOwn(theme, id) ? theme[id]?.art : monogram(id)}
      {(id === 'wild' || id === 'scatter') && (
        <>
          <rect x="8" y="77" width="84" height="22" rx="11" fill={id === 'wild' ? '#f5c451' : '#7fe3ff'} />
          <Lettering y={88} size={15} fill="#0b1118">
            {id.toUpperCase()}
          </Lettering>
        </>
      )}
    </Picture>
  );
}
