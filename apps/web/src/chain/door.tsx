import type { OnchainDeployment } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { MinesBoard } from '../games/mines/mines-board.js';
import { Facts } from '../ui/data.js';
import { Alert } from '../ui/load.js';
import { Frame } from './frame.js';
import { Rules } from './rules.js';

export interface Step {
  label: string;
  take: () => Promise<void>;
}

/** The table before a wallet is ready to play at it. */
export function Door({ offer, steps, note }: { offer: OnchainDeployment; steps: Step[]; note: string }) {
  const [error, setError] = useState<string>();
  const attempt = ({ take }: Step) => {
    setError(undefined);
    // A wallet's errors are often plain objects.
    take().catch((failure: { message?: string }) => setError(failure.message ?? 'The wallet refused'));
  };
  const panel = (
    <section class="bet-panel" aria-label="Wallet">
      <p>{note}</p>
      <Facts of={{ Chain: offer.chainId, Stakes: `In ${offer.currency}` }} />
      {steps.length > 0 && (
        <div class="main-action">
          {error !== undefined && <Alert error={error} />}
          {steps.map((step) => (
            <button class="button primary" onClick={() => attempt(step)}>
              {step.label}
            </button>
          ))}
        </div>
      )}
    </section>
  );
  const outcome = <p class="outcome dim">The contract's terms appear once a wallet can read them.</p>;
  return (
    <Frame panel={panel} outcome={outcome} board={<MinesBoard size={5} opened={[]} climb={{ multiplier: null }} />}>
      <Rules />
    </Frame>
  );
}
