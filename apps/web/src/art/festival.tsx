/** The symbols of Hanabi: a summer festival. */
export function Firework({ stroke = '#ff8ad1' }: { stroke?: string }) {
  return (
    <>
      {Array.from({ length: 12 }, (_, ray) => (
        <g transform={`rotate(${ray * 30} 50 50)`}>
          <path
            d={ray % 2 ? 'M50 36V22' : 'M50 38V15'}
            stroke={ray % 2 ? '#ffd35c' : stroke}
            stroke-width="4.5"
            stroke-linecap="round"
          />
          <circle cx="50" cy={ray % 2 ? 13 : 6} r="3" fill={ray % 2 ? '#7fe3ff' : '#fff3c4'} />
        </g>
      ))}
      <circle cx="50" cy="50" r="6" fill="#fff" />
    </>
  );
}

export function Goldfish() {
  return (
    <>
      <path
        d="M58 50q14-26 37-27-9 17-9 27t9 27Q72 76 58 50zM30 32q12-19 27-14l-5 20zM34 68q7 15 18 14l-3-18z"
        fill="#ffb27a"
      />
      <ellipse cx="37" cy="51" rx="31" ry="22" fill="#ff6a3d" />
      <path d="M36 40q7 11 0 22M47 41q6 10 0 20" fill="none" stroke="#ffd9bd" stroke-width="3" stroke-linecap="round" />
      <circle cx="20" cy="46" r="6" fill="#fff" />
      <circle cx="19" cy="46" r="3" fill="#18222e" />
    </>
  );
}

export function Lantern() {
  return (
    <>
      <path d="M50 3v10M50 86v11" stroke="#ffd35c" stroke-width="4" stroke-linecap="round" />
      <ellipse cx="50" cy="50" rx="33" ry="34" fill="#f0445c" />
      <ellipse cx="50" cy="50" rx="16" ry="30" fill="#ff9d6b" />
      <path d="M23 32h54M18 44h64M18 56h64M23 68h54" stroke="#a51d35" stroke-width="2" />
      <path d="M34 11h32v10H34zM34 79h32v10H34z" fill="#d9a03a" />
    </>
  );
}

export function Fan({ fill = '#55b7ff' }: { fill?: string }) {
  return (
    <>
      <ellipse cx="50" cy="38" rx="38" ry="33" fill={fill} />
      <path d="M50 68 18 30M50 68 34 12M50 68V7M50 68 66 12M50 68l32-38" stroke="#fff" stroke-width="2" opacity=".6" />
      <path d="M30 66a21 17 0 0 1 40 0q-20 10-40 0z" fill="#f6e7c6" />
      <path d="M50 62v32" stroke="#d9a03a" stroke-width="7" stroke-linecap="round" />
    </>
  );
}

export function Drum() {
  return (
    <>
      <path d="M18 38q-7 22 2 42 30 20 60 0 9-20 2-42z" fill="#b0552c" />
      <ellipse cx="50" cy="38" rx="33" ry="15" fill="#f6e7c6" />
      <path
        d="M20 53q30 19 60 0"
        fill="none"
        stroke="#ffd35c"
        stroke-width="4"
        stroke-dasharray="0 9"
        stroke-linecap="round"
      />
      <path d="M16 8l28 27M84 8 56 35" stroke="#d9a03a" stroke-width="5" stroke-linecap="round" />
    </>
  );
}

export function Dumplings() {
  return (
    <>
      <path d="M9 91 90 10" stroke="#d9b27a" stroke-width="5" stroke-linecap="round" />
      <circle cx="33" cy="67" r="16" fill="#8fdc86" />
      <circle cx="52" cy="48" r="16" fill="#fdf6ea" />
      <circle cx="71" cy="29" r="16" fill="#ffa3c4" />
    </>
  );
}

export function Noodles() {
  return (
    <>
      <path d="M52 36 92 8M58 40l36-22" stroke="#d9b27a" stroke-width="4" stroke-linecap="round" />
      <path
        d="M18 54a20 20 0 0 1 40 0M28 54a10 10 0 0 1 20 0M52 37a19 19 0 0 1 30 17M62 46q9 0 10 8"
        fill="none"
        stroke="#f3bd55"
        stroke-width="6"
      />
      <path d="M8 52h84q-3 24-26 31v7H34v-7Q11 76 8 52z" fill="#8d7bf0" />
      <path d="M16 63h68" stroke="#e4deff" stroke-width="4" stroke-dasharray="7 5" />
    </>
  );
}

export function Bell() {
  return (
    <>
      <path d="M50 24C26 0 20 26 50 24 80 26 74 0 50 24" fill="none" stroke="#f0445c" stroke-width="6" />
      <circle cx="50" cy="58" r="33" fill="#f8cd5c" />
      <path d="M17 52h66v8H17z" fill="#c98d1b" />
      <path d="M50 72v18" stroke="#5b3c0c" stroke-width="5" />
      <circle cx="50" cy="72" r="6" fill="#5b3c0c" />
    </>
  );
}
