import { itemsOf, type PairCheck, type PlayerClient, type Round } from '@croupier/client';
import { RoundsTable } from '../history/rounds-table.js';
import { href } from '../shell/location.js';
import { Card, Facts } from '../ui/data.js';
import { explain } from '../ui/explain.js';
import { count } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { useLoad, valueOf } from '../ui/load.js';
import { Verdict } from '../ui/verdict.js';

const MOST_LISTED = 50;

/** What the client found when it replayed a revealed pair. */
export function PairReport({ check, client }: { check: PairCheck; client: PlayerClient }) {
  const { serverSeed, serverSeedHash, clientSeed, rounds, verified, faults } = check;
  const listed = valueOf(useLoad(() => latestRounds(check, client), [check])) ?? [];
  const tally = `${verified} of ${count(rounds, 'round')} verified`;

  function linkOf({ id }: Round) {
    const passed = verified > 0 && !faults.some(({ roundId }) => roundId === id);
    return (
      <a class={`badge ${passed ? 'good' : 'bad'}`} href={href('round', { id })}>
        <Icon name={passed ? 'check' : 'cross'} /> {passed ? 'Verified' : 'Failed'}
      </a>
    );
  }

  return (
    <Card title={`Revealed pair ${serverSeedHash.slice(0, 8)}`}>
      {faults.length === 0 ? (
        <Verdict tone="good" title={rounds === 0 ? 'The seed matches its commitment' : tally}>
          {rounds === 0
            ? 'It decided no rounds.'
            : 'The seed matches its commitment, and each draw and payout follows from it.'}
        </Verdict>
      ) : (
        <Verdict tone="bad" title={`This pair failed its check: ${tally}`} />
      )}
      {faults.slice(0, MOST_LISTED).map(({ detail, roundId }) => (
        <p class="alert">
          {explain(detail)} {roundId && <a href={href('round', { id: roundId })}>See the round</a>}
        </p>
      ))}
      <Facts
        of={{
          'Server seed': <code>{serverSeed}</code>,
          Commitment: <code>{serverSeedHash}</code>,
          'Client seed': <code>{clientSeed}</code>,
        }}
      />
      {listed.length > 0 && <RoundsTable rounds={listed} link={linkOf} />}
      {rounds > MOST_LISTED && <p class="dim">All were checked. These are the latest {MOST_LISTED}.</p>}
    </Card>
  );
}

async function latestRounds({ serverSeedHash, rounds }: PairCheck, client: PlayerClient): Promise<Round[]> {
  const found: Round[] = [];
  for await (const round of rounds > 0 ? itemsOf((page) => client.rounds(page)) : []) {
    if (round.serverSeedHash === serverSeedHash && found.push(round) === Math.min(rounds, MOST_LISTED)) break;
  }
  return found;
}
