import type { Check, VerifiedOnchainGame } from '@croupier/audit';
import type { Game } from '@croupier/onchain';
import { Card, Facts } from '../ui/data.js';
import { words } from '../ui/format.js';

const VERDICTS: Record<VerifiedOnchainGame['verdict'], { text: string; look: string }> = {
  verified: { text: 'Verified in this browser', look: 'good' },
  partial: { text: 'Partly checked', look: 'dim' },
  unchecked: { text: 'Not checked', look: 'dim' },
  mismatch: { text: 'This game does not verify', look: 'bad' },
};

const LOOKS: Record<Check['status'], string> = { ok: 'good', mismatch: 'bad', unchecked: 'dim' };

/** The three values behind a game's board, and once it has ended, what they show. */
export function Proof({ game, verified }: { game: Game; verified?: VerifiedOnchainGame }) {
  const { id, commitment, word, secret, ending } = game;
  const later = (text: string) => <span class="dim">{text}</span>;
  return (
    <Card title={`Game ${id}`}>
      <Facts
        of={{
          Commitment: <code>{commitment}</code>,
          'Random word': word === null ? later(ending ? 'None came' : 'On its way') : <code>{String(word)}</code>,
          Secret: secret ? <code>{secret}</code> : later('Published once the end of the game is final'),
        }}
      />
      {verified && <Checks verified={verified} />}
    </Card>
  );
}

function Checks({ verified: { game, verdict, checks } }: { verified: VerifiedOnchainGame }) {
  function save() {
    const link = document.createElement('a');
    link.download = `game-${game.gameId}.json`;
    link.href = `data:application/json,${encodeURIComponent(JSON.stringify(game, null, 2))}`;
    link.click();
  }
  return (
    <>
      <ul class="rules">
        {Object.entries(checks).map(([name, { status, detail }]) => (
          <li>
            <b class={LOOKS[status]}>
              {words(name)}: {status}.
            </b>{' '}
            {detail.charAt(0).toUpperCase() + detail.slice(1)}.
          </li>
        ))}
      </ul>
      <div class="row">
        <strong class={`badge ${VERDICTS[verdict].look}`} data-testid="verdict">
          {VERDICTS[verdict].text}
        </strong>
        <button class="button" onClick={save}>
          Save this game
        </button>
      </div>
    </>
  );
}
