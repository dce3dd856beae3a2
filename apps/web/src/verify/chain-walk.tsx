import { MAX_CHAIN_LINKS } from '@croupier/contracts';
import { commitmentOf } from '@croupier/fairness';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../ui/format.js';
import { Verdict } from '../ui/verdict.js';

const LINKS_AT_ONCE = 10_000;

interface WalkProps {
  hash: string;
  lastHash: string;
  /** Which link the round says that it is. Without it, the walk goes as far as a chain can be long. */
  link?: number;
}

/** Hashes a link forward to its chain's published end, in slices, since a chain has millions of them. */
export function ChainWalk({ hash, lastHash, link }: WalkProps) {
  const [{ steps, hasArrived }, setWalked] = useState({ steps: 0, hasArrived: false });
  const limit = link ?? MAX_CHAIN_LINKS;
  useEffect(() => {
    let [reached, taken] = [hash, 0];
    const slice = () => {
      const end = Math.min(limit, taken + LINKS_AT_ONCE);
      do reached = commitmentOf(reached);
      while (++taken < end && reached !== lastHash);
      setWalked({ steps: taken, hasArrived: reached === lastHash });
      if (reached !== lastHash && taken < limit) timer = setTimeout(slice);
    };
    setWalked({ steps: 0, hasArrived: false });
    let timer = setTimeout(slice);
    return () => clearTimeout(timer);
  }, [hash, lastHash, limit]);

  if (hasArrived && steps === (link ?? steps)) {
    return (
      <Verdict tone="good" title={`It is link ${steps} of its chain`}>
        So it was fixed when the last hash was published.
      </Verdict>
    );
  }
  if (hasArrived || steps === limit)
    return <Verdict tone="bad" title={link ? `It is not link ${link} of its chain` : 'It is not of this chain'} />;
  return <p class="empty">Walking the chain: {count(steps, 'link')} so far, and not yet at its last hash.</p>;
}
