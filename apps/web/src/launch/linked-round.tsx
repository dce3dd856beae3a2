import { PlayerClient } from '@croupier/client';
import { nameIn } from '../history/name.js';
import { Replay } from '../history/replay.js';
import { RoundFacts } from '../history/round-facts.js';
import { msg } from '../language/messages.js';
import { GATEWAY, isSignedOut } from '../session/connection.js';
import { launched } from '../session/launched.js';
import { Heading } from '../ui/heading.js';
import { Loaded, useLoad } from '../ui/load.js';
import { SavedReport } from '../verify/saved-report.js';
import { DeadEnd } from './dead-end.js';
import '../history/history.css';

async function readRound() {
  const { token = '', roundId = '' } = launched() ?? {};
  const client = new PlayerClient({ ...GATEWAY, token });
  const [round, listings] = await Promise.all([client.round(roundId), client.games().catch(() => undefined)]);
  const pair = round.serverSeedHash === null ? undefined : await client.seedPair(round.serverSeedHash);
  return { round: { ...round, serverSeed: pair?.serverSeed }, listings };
}

/** One round for a support desk. Its token can read nothing else, and change nothing. */
export default function LinkedRound() {
  const found = useLoad(readRound, []);
  if (found.result && 'error' in found.result && isSignedOut(found.result.error))
    return <DeadEnd why="replayExpired" />;
  return (
    <Loaded from={found}>
      {({ round, listings }) => (
        <div class="stack">
          <Heading title={msg('Replay of a round of {game}', { game: nameIn(listings, round.game) })}>
            {msg('Played by {player}. This is a replay: nothing can be staked or changed here.', {
              player: round.playerId,
            })}
          </Heading>
          <div class="beside-board">
            <Replay round={round} listing={listings?.find(({ id }) => id === round.game)} />
            <RoundFacts round={round} />
          </div>
          <SavedReport saved={round} />
        </div>
      )}
    </Loaded>
  );
}
