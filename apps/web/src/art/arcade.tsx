/** The things of the arcade games. */
export function Mine() {
  return (
    <>
      <path d="M50 7v86M7 50h86M20 20l60 60M80 20 20 80" stroke="#8f1f33" stroke-width="9" stroke-linecap="round" />
      <circle cx="50" cy="50" r="32" fill="#f0445c" />
      <path d="M76 32a32 32 0 0 1-45 44 42 42 0 0 0 45-44z" fill="#b7263e" />
      <circle cx="50" cy="50" r="9" fill="#4b0d1a" />
      <path d="M28 44a23 23 0 0 1 15-16" fill="none" stroke="#ffc2ca" stroke-width="5" stroke-linecap="round" />
    </>
  );
}

export function Burst({ fill = '#ffb13d' }: { fill?: string }) {
  return (
    <>
      <path
        d="M50 2l9 27 24-15-10 26 25 8-25 10 13 26-27-12-9 26-9-26-26 13 11-27-24-9 25-9-12-25 26 14z"
        fill={fill}
      />
      <path d="M50 28l6 14 15-2-9 11 8 13-15-4-6 13-4-14-15 1 10-10-8-12 14 3z" fill="#fff3c4" />
    </>
  );
}

export function Balloon({ fill = '#ff5d7e' }: { fill?: string }) {
  return (
    <>
      <path d="M50 4c20 0 34 15 34 34 0 23-20 42-30 47l4 9H42l4-9C36 80 16 61 16 38 16 19 30 4 50 4z" fill={fill} />
      <path d="M76 16c16 22 2 55-22 69h-8c24-16 36-44 30-69z" opacity=".16" />
      <path d="M27 34q2-15 16-19" fill="none" stroke="#fff" stroke-width="5" stroke-linecap="round" opacity=".65" />
    </>
  );
}

export function Egg() {
  return (
    <>
      <path d="M50 5c18 0 34 31 34 55a34 34 0 0 1-68 0C16 36 32 5 50 5z" fill="#ffd977" />
      <path d="M70 19q14 21 14 41a34 34 0 0 1-56 26c30 6 52-26 42-67z" fill="#e5a52f" />
      <path
        d="M34 38q8 11 16 0 8 11 16 0M26 54q8 11 16 0 8 11 16 0 8 11 16 0M34 70q8 11 16 0 8 11 16 0"
        fill="none"
        stroke="#b3741a"
        stroke-width="3.5"
        stroke-linecap="round"
      />
    </>
  );
}

export function Flame() {
  return (
    <>
      <path d="M52 4c4 22 32 32 32 60a34 32 0 0 1-68 0c0-14 7-22 14-30 1 8 4 12 8 14-2-18 4-32 14-44z" fill="#ff6a3d" />
      <path d="M51 48c3 12 17 16 17 30a18 17 0 0 1-36 0c0-12 14-16 19-30z" fill="#ffd35c" />
    </>
  );
}

export function Snake() {
  return (
    <>
      <path
        d="M14 84c20 8 66 8 66-12S24 64 24 42c0-16 18-18 34-17"
        fill="none"
        stroke="#54cf6d"
        stroke-width="15"
        stroke-linecap="round"
      />
      <path
        d="M14 84c20 8 66 8 66-12S24 64 24 42c0-16 18-18 34-17"
        fill="none"
        stroke="#1f7d3c"
        stroke-width="6"
        stroke-dasharray="3 9"
      />
      <path d="M78 27h11l6-5m-6 5 6 5" fill="none" stroke="#ff5d7e" stroke-width="3" stroke-linecap="round" />
      <ellipse cx="65" cy="25" rx="17" ry="13" fill="#54cf6d" />
      <circle cx="68" cy="20" r="3.5" fill="#0b1118" />
    </>
  );
}

export function Rocket() {
  return (
    <>
      <path d="M41 74q9 40 18 0z" fill="#ffb13d" />
      <path d="M36 48 20 68v14l18-9zM64 48l16 20v14l-18-9z" fill="#f0445c" />
      <path d="M50 3c17 14 21 42 13 72H37C29 45 33 17 50 3z" fill="#f2f6fb" />
      <path d="M50 3q10 9 14 21H36Q40 12 50 3z" fill="#f0445c" />
      <circle cx="50" cy="42" r="8" fill="#4aa3f5" stroke="#27405c" stroke-width="3" />
    </>
  );
}

export function Chest({ fill = '#5d8cf5' }: { fill?: string }) {
  return (
    <>
      <path d="M10 46V36q0-18 18-18h44q18 0 18 18v10z" fill={fill} />
      <path d="M10 49h80v30q0 7-7 7H17q-7 0-7-7z" fill={fill} />
      <path d="M10 49h80v30q0 7-7 7H17q-7 0-7-7z" opacity=".25" />
      <path d="M22 19h9v67h-9zM69 19h9v67h-9zM41 38h18v17l-9 8-9-8z" fill="#ffdb85" />
      <circle cx="50" cy="49" r="3.5" fill="#5b3c0c" />
    </>
  );
}

/** The rock, the paper or the scissors. */
export function Throw({ hand }: { hand: string }) {
  if (hand === 'rock') {
    return (
      <>
        <path d="M30 20l34-6 24 26 4 28-22 18-44-2L8 58z" fill="#8b9bb0" />
        <path d="M30 20l34-6-4 28-26 10-26 6z" fill="#bcc9d9" />
        <path d="M60 42l32 26-22 18-44-2 8-32z" fill="#66778d" />
      </>
    );
  }
  if (hand === 'paper') {
    return (
      <>
        <path d="M20 8h42l20 20v64H20z" fill="#f7f9fc" />
        <path d="M62 8l20 20H62z" fill="#b6c4d5" />
        <path d="M32 44h38M32 58h38M32 72h24" stroke="#8b9bb0" stroke-width="4" stroke-linecap="round" />
      </>
    );
  }
  return (
    <>
      <path d="M24 5l40 58-9 6Q26 36 24 5zM76 5 36 63l9 6Q74 36 76 5z" fill="#d5dfeb" />
      <circle cx="31" cy="78" r="13" fill="none" stroke="#ff6f86" stroke-width="8" />
      <circle cx="69" cy="78" r="13" fill="none" stroke="#ff6f86" stroke-width="8" />
      <circle cx="50" cy="51" r="3" fill="#47607f" />
    </>
  );
}
