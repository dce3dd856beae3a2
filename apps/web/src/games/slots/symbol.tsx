import { useState } from 'preact/hooks';
import { Lettering, Picture } from '../../art/picture.js';
import { atRoot } from '../../shell/root.js';
import { nameIn, own, type Theme } from './slot.js';

const RIBBONS = { wild: '#f5c451', scatter: '#7fe3ff' };

export function letter(text: string, fill: string) {
  return (
    <Lettering size={text.length > 1 ? 56 : 68} fill={fill}>
      {text}
    </Lettering>
  );
}

/** An operator's picture is only ever an `<img>`, in which an SVG can run nothing and fetch nothing. */
export function SlotSymbol({ theme, id }: { theme: Theme; id: string }) {
  const [broken, setBroken] = useState<string>();
  const { art, src } = own(theme, id) ?? {};
  const hasPicture = src !== undefined && src !== broken;
  const [name, ribbon] = [nameIn(theme, id), own(RIBBONS, id)];
  return (
    <span class="slot-symbol" role="img" aria-label={name}>
      {hasPicture && <img src={atRoot(src)} alt="" draggable={false} onError={() => setBroken(src)} />}
      <Picture>
        {!hasPicture && art}
        {ribbon && (
          <>
            <rect x="6" y="77" width="88" height="22" rx="11" fill={ribbon} />
            <Lettering y={88} size={15} fill="#0b1118">
              {name.toUpperCase()}
            </Lettering>
          </>
        )}
      </Picture>
    </span>
  );
}
