/** The symbols of the slots that are set in a tomb, a library and a castle. */
export function Scarab() {
  return (
    <>
      <path
        d="M32 44 14 34l-2-14M68 44l18-10 2-14M28 60H8M72 60h20M32 76 16 90M68 76l16 14M44 20 36 6M56 20l8-14"
        fill="none"
        stroke="#f5c451"
        stroke-width="5"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
      <circle cx="50" cy="28" r="13" fill="#f5c451" />
      <ellipse cx="50" cy="61" rx="26" ry="31" fill="#26c6c0" stroke="#f5c451" stroke-width="4" />
      <path d="M26 50h48M50 50v42" stroke="#f5c451" stroke-width="4" />
    </>
  );
}

export function Ankh() {
  return (
    <path
      d="M50 50C22 26 36 8 50 8s28 18 0 42v42M24 54h52"
      fill="none"
      stroke="#f5c451"
      stroke-width="10"
      stroke-linecap="round"
    />
  );
}

export function Eye({ fill = '#4aa3f5' }: { fill?: string }) {
  return (
    <>
      <path d="M6 48q44-44 88 0-44 38-88 0z" fill="#f7f9fc" stroke="#f5c451" stroke-width="5" stroke-linejoin="round" />
      <circle cx="50" cy="46" r="16" fill={fill} />
      <circle cx="50" cy="46" r="7" fill="#0b1118" />
      <path d="M38 68v20M54 68q14 24 32 12" fill="none" stroke="#f5c451" stroke-width="5" stroke-linecap="round" />
    </>
  );
}

export function Pyramid() {
  return (
    <>
      <circle cx="76" cy="26" r="14" fill="#ff7a4d" />
      <path d="M46 14 4 84h58z" fill="#f8cd5c" />
      <path d="M46 14l16 70 34-8z" fill="#c98d1b" />
      <path d="M33 36h18M23 52h32M14 68h44" stroke="#c98d1b" stroke-width="2.5" />
    </>
  );
}

export function Flask({ fill }: { fill: string }) {
  return (
    <>
      <path d="M40 16h20v20a30 30 0 1 1-20 0z" fill="#cfe3f5" opacity=".55" />
      <path d="M25 58h50a25.5 25.5 0 1 1-50 0z" fill={fill} />
      <rect x="36" y="6" width="28" height="12" rx="4" fill="#c98d1b" />
      <circle cx="43" cy="72" r="4" fill="#fff" opacity=".7" />
    </>
  );
}

export function Tome() {
  return (
    <>
      <rect x="17" y="12" width="66" height="82" rx="7" fill="#f6e7c6" />
      <path d="M24 6h60v76H24q-8 0-8 8V14q0-8 8-8z" fill="#7a4be0" />
      <path d="M27 6v76" stroke="#4b2a99" stroke-width="4" />
      <path d="M56 20c20 14 18 36 0 44-18-8-20-30 0-44z" fill="#7df0a8" />
      <path d="M56 34v38" stroke="#f5c451" stroke-width="3.5" stroke-linecap="round" />
    </>
  );
}

export function Moon() {
  return (
    <>
      <path d="M56 8a43 43 0 1 0 36 60A36 36 0 0 1 56 8z" fill="#d9e6ff" />
      <path d="M74 18l4 11 11 4-11 4-4 11-4-11-11-4 11-4z" fill="#f5c451" />
    </>
  );
}

export function Helmet() {
  return (
    <>
      <path d="M22 50 4 80l24 6h44l24-6-18-30z" fill="#2459b8" />
      <path d="M20 56a30 32 0 0 1 60 0z" fill="#4a8cf5" />
      <path d="M31 56h38v20L50 95 31 76z" fill="#141c2b" />
      <path d="M36 63l11 4-10 3zM64 63l-11 4 10 3zM42 80h16l-8 6z" fill="#bfeaff" />
      <path d="M50 46C28 42 18 24 24 4c4 18 12 26 26 28 14-2 22-10 26-28 6 20-4 38-26 42z" fill="#f5c451" />
      <circle cx="50" cy="42" r="7" fill="#f0445c" />
    </>
  );
}

export function Gate() {
  return (
    <>
      <path d="M26 26h10l-2 66H22zM64 26h10l4 66H66zM12 42h76v9H12zM46 26h8v18h-8z" fill="#f0445c" />
      <path d="M3 12q47 12 94 0l-6 16q-41 6-82 0z" fill="#ff7a6b" />
    </>
  );
}

export function Blossom() {
  return (
    <>
      {[0, 72, 144, 216, 288].map((turn) => (
        <path d="M50 50C26 34 32 12 43 6l7 8 7-8c11 6 17 28-7 44z" fill="#ffb3d1" transform={`rotate(${turn} 50 50)`} />
      ))}
      <circle cx="50" cy="50" r="9" fill="#e0457f" />
    </>
  );
}

export function Sword() {
  return (
    <>
      <path d="M30 64Q66 34 92 5 78 42 37 71z" fill="#dfe9f5" />
      <path d="M31 70 10 90" stroke="#4a8cf5" stroke-width="10" stroke-linecap="round" />
      <path d="M23 59l19 19" stroke="#f5c451" stroke-width="7" stroke-linecap="round" />
    </>
  );
}
