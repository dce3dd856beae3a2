import type { Round, RoundEvent, TableEvent } from '@croupier/contracts';
import { type Game, mathOf, sharedGameOf } from '@croupier/games';
import { useState } from 'preact/hooks';
import type { Scene } from '../../games/game-ui.js';
import { Stage } from '../../games/kit/stage.js';
import { sceneOf } from '../../games/scene.js';
import { tableScene } from '../../games/shared/table-scene.js';
import { msg } from '../../language/messages.js';
import { Stepper } from '../../ui/stepper.js';
import { fromEvents } from '../../verify/record.js';
import { houseOf, replayScene } from '../../verify/replay-scene.js';
import { WithBoard } from '../../verify/with-board.js';
import { describeEvent } from './describe-event.js';

type Events = (RoundEvent | TableEvent)[];

export function EventStepper({ round, events }: { round: Round; events: Events }) {
  const [at, setAt] = useState(events.length);
  const game = mathOf(round)?.game;
  if (!game || events.length === 0)
    return <p class="empty">{msg('This round has no events that can be shown yet.')}</p>;
  const scene = sceneAfter(events.slice(0, at), round, game);
  return (
    <div class="beside-board">
      <Stage game={round.game}>
        <WithBoard game={round.game} rules={round.rules}>
          {(ui) => (
            <ui.Board
              {...houseOf(game, round.settings)}
              params={round.params}
              scene={scene}
              seen={scene?.state}
              t={1}
            />
          )}
        </WithBoard>
      </Stage>
      <section class="card" aria-label={msg('Events')}>
        <h2>{msg('Events')}</h2>
        {!round.draw && round.nonce !== null && (
          <p class="dim">{msg('The draw of an open round is secret, so the board shows only its latest step.')}</p>
        )}
        <Stepper noun={msg('step through|event')} at={at} least={1} most={events.length} set={setAt} />
        <ol class="events">
          {events.map((event, i) => (
            <li>
              <button aria-current={i + 1 === at ? 'step' : undefined} onClick={() => setAt(i + 1)}>
                {describeEvent(event, round.currency)} <time>{event.time.slice(11, 23)}</time>
              </button>
            </li>
          ))}
        </ol>
        <details>
          <summary>{msg('This event as it is stored')}</summary>
          <pre tabIndex={0}>{JSON.stringify(events[at - 1], null, 2)}</pre>
        </details>
      </section>
    </div>
  );
}

/** What the player could see after these events. */
function sceneAfter(events: Events, round: Round, game: Game): Scene | undefined {
  const { moves = [], ending, table } = fromEvents(events) ?? {};
  if (sharedGameOf(round)) return table && tableScene(table, Date.parse(events.at(-1)?.time ?? ''), ending);
  if (!round.draw) return sceneOf(round);
  const scene = replayScene(game, round, round.draw, moves);
  return ending ? { ...scene, capped: ending.capped } : { state: scene.state, moves: scene.moves };
}
