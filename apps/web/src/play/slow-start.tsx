import { useEffect, useState } from 'preact/hooks';

const SLOW_MS = 1_000;

/** The gateway's first list of games takes seconds, which a bare spinner would make look like a fault. */
export function SlowStart() {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p class="slow-start dim" role="status">
      {isSlow && "A server that has just started needs a few seconds to calculate each game's exact return."}
    </p>
  );
}
