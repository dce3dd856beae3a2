import type { PlayerClient } from '@croupier/client';
import { entryOf } from '../games/catalog.js';
import { OpenRounds } from '../fairness/open-rounds.js';
import type { Place } from '../shell/location.js';
import { WithPlayer } from '../shell/with-player.js';
import { Form } from '../ui/form.js';
import { Heading } from '../ui/heading.js';
import { Loaded, useLoad } from '../ui/load.js';
import { RoundReport } from '../verify/round-report.js';

/** One of the player's own rounds, fetched with its seed and then checked here. */
export default function RoundPage({ query }: Place) {
  const id = query.get('id') ?? '';
  return <WithPlayer>{({ client }) => <OwnRound key={id} client={client} id={id} />}</WithPlayer>;
}

function OwnRound({ client, id }: { client: PlayerClient; id: string }) {
  const found = useLoad(async () => {
    const round = await client.round(id);
    const pair = round.serverSeedHash === null ? undefined : await client.seedPair(round.serverSeedHash);
    return { round: { ...round, serverSeed: pair?.serverSeed }, pair };
  }, [client, id]);
  const reveal = () =>
    client
      .rotate()
      .finally(found.reload)
      .then(() => undefined);
  return (
    <Loaded from={found}>
      {({ round, pair }) => (
        <div class="stack">
          <Heading title={`Your round of ${entryOf(round.game).name}`}>It is checked here, in your browser.</Heading>
          <RoundReport saved={round}>
            {round.table?.hash === null && <Form action="Look again for the table's hash" onSubmit={found.reload} />}
            {pair?.status === 'active' && (
              <>
                <OpenRounds client={client} />
                <Form action="Reveal the seed and check" onSubmit={reveal} />
              </>
            )}
          </RoundReport>
        </div>
      )}
    </Loaded>
  );
}
