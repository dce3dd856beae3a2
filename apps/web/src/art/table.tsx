/** What is found on a gaming table. */
import { At, Lettering } from './picture.js';

export function Chip({ fill = '#f5c451' }: { fill?: string }) {
  return (
    <>
      <circle cx="50" cy="50" r="48" fill={fill} />
      <circle cx="50" cy="50" r="41" fill="none" stroke="#0b1118" stroke-width="14" stroke-dasharray="12 20.2" />
      <circle cx="50" cy="50" r="27" fill="#0b1118" />
      <path
        d="m37 51 9 9 18-19"
        fill="none"
        stroke={fill}
        stroke-width="8"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </>
  );
}

export function Gem({ fill = '#2fe39a' }: { fill?: string }) {
  return (
    <>
      <path d="M27 16h46l21 25-44 49L6 41z" fill={fill} />
      <path d="M27 16l7 25H6zM50 16l16 25H34z" fill="#fff" opacity=".5" />
      <path d="M27 16h23L34 41zM34 41h32L50 90z" fill="#fff" opacity=".22" />
      <path d="M73 16l21 25H66z" fill="#000" opacity=".1" />
      <path d="M66 41h28L50 90z" fill="#000" opacity=".25" />
    </>
  );
}

const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face }: { face: number }) {
  return (
    <>
      <rect x="8" y="12" width="84" height="84" rx="18" fill="#aab8c8" />
      <rect x="8" y="6" width="84" height="84" rx="18" fill="#f7f9fc" />
      {PIPS[face - 1]?.map((pip) => (
        <circle
          cx={28 + (pip % 3) * 22}
          cy={26 + Math.floor(pip / 3) * 22}
          r="7.5"
          fill={face === 1 ? '#d92d43' : '#18222e'}
        />
      ))}
    </>
  );
}

export function Coin({ side }: { side: string }) {
  const [rim, face, mark] = side === 'heads' ? ['#c98d1b', '#f8cd5c', '#9a6410'] : ['#6f88a8', '#c9d9ec', '#47607f'];
  const crown = 'M29 64l-4-27 15 11 10-18 10 18 15-11-4 27zM29 68h42v5H29z';
  const star = 'M50 24l7 18 19 1-15 12 5 19-16-11-16 11 5-19-15-12 19-1z';
  return (
    <>
      <circle cx="50" cy="50" r="47" fill={rim} />
      <circle cx="50" cy="50" r="41" fill={face} />
      <circle cx="50" cy="50" r="36" fill="none" stroke={rim} stroke-width="1.5" stroke-dasharray="1.5 3" />
      <path d={side === 'heads' ? crown : star} fill={mark} />
    </>
  );
}

const SUITS: Record<string, string> = {
  D: 'M50 4l36 46-36 46-36-46z',
  H: 'M50 92C18 66 6 50 6 33a23 23 0 0 1 44-9 23 23 0 0 1 44 9c0 17-12 33-44 59z',
  S: 'M50 4C22 30 8 42 8 57a20 20 0 0 0 37 11q-1 18-11 26h32q-10-8-11-26a20 20 0 0 0 37-11C92 42 78 30 50 4z',
  C: 'M35 41a21 21 0 1 1 30 0 21 21 0 1 1-10 29q1 16 11 24H34q10-8 11-24a21 21 0 1 1-10-29z',
};

export const inkOf = (suit: string) => ('DH'.includes(suit) ? '#cf2239' : '#18222e');

export function Suit({ suit }: { suit: string }) {
  return <path d={SUITS[suit]} fill={inkOf(suit)} />;
}

/** `card` is such as "10H". */
export function CardFace({ card }: { card: string }) {
  const suit = card.slice(-1);
  return (
    <>
      <rect x="15" y="2" width="70" height="96" rx="8" fill="#f7f9fc" stroke="#0003" />
      <Lettering y={28} size={34} fill={inkOf(suit)}>
        {card.slice(0, -1)}
      </Lettering>
      <At y={68} scale={0.38}>
        <Suit suit={suit} />
      </At>
    </>
  );
}

/** A disc of equal wedges, clockwise from the top. */
export function Wedges({ fills, inner, outer }: { fills: readonly string[]; inner: number; outer: number }) {
  const point = (edge: number, radius: number) => {
    const angle = (edge / fills.length) * 2 * Math.PI;
    return `${50 + radius * Math.sin(angle)} ${50 - radius * Math.cos(angle)}`;
  };
  const wedge = (i: number) =>
    `M${point(i, outer)}A${outer} ${outer} 0 0 1 ${point(i + 1, outer)}` +
    `L${point(i + 1, inner)}A${inner} ${inner} 0 0 0 ${point(i, inner)}z`;
  return (
    <>
      {fills.map((fill, i) => (
        <path d={wedge(i)} fill={fill} stroke="#0b1118" stroke-width=".3" />
      ))}
    </>
  );
}
