import type { GameAction, Round, RoundEvent } from '@croupier/contracts';
import { type Game, mathOf } from '@croupier/games';
import { useState } from 'preact/hooks';
import type { Scene } from '../games/game-ui.js';
import { Stage } from '../games/kit/stage.js';
import { sceneOf } from '../games/scene.js';
import { money, times, words } from '../ui/format.js';
import { Stepper } from '../ui/stepper.js';
import { fromEvents } from '../verify/record.js';
import { houseOf, replayScene } from '../verify/replay-scene.js';
import { WithBoard } from '../verify/with-board.js';

export function EventStepper({ round, events }: { round: Round; events: RoundEvent[] }) {
  const [at, setAt] = useState(events.length);
  const game = mathOf(round)?.game;
  if (!game || events.length === 0) return <p class="empty">This round has no events that can be shown yet.</p>;
  const scene = sceneAfter(events.slice(0, at), round, game);
  return (
    <div class="beside-board">
      <Stage game={round.game}>
        <WithBoard game={round.game}>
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
      <section class="card" aria-label="Events">
        <h2>Events</h2>
        {!round.draw && (
          <p class="dim">The draw of an open round is secret, so the board shows only its latest step.</p>
        )}
        <Stepper noun="event" at={at} least={1} most={events.length} set={setAt} />
        <ol class="events">
          {events.map((event, i) => (
            <li>
              <button aria-current={i + 1 === at ? 'step' : undefined} onClick={() => setAt(i + 1)}>
                {describe(event, round)} <time>{event.time.slice(11, 23)}</time>
              </button>
            </li>
          ))}
        </ol>
        <details>
          <summary>This event as it is stored</summary>
          <pre tabIndex={0}>{JSON.stringify(events[at - 1], null, 2)}</pre>
        </details>
      </section>
    </div>
  );
}

/** What the player could see after these events. */
function sceneAfter(events: RoundEvent[], round: Round, game: Game): Scene | undefined {
  if (!round.draw) return sceneOf(round);
  const { moves = [], ending } = fromEvents(events) ?? {};
  const scene = replayScene(game, round, round.draw, moves);
  return ending ? { ...scene, capped: ending.capped } : { state: scene.state, moves: scene.moves };
}

function nameOf({ type, ...details }: GameAction): string {
  return [words(type), ...Object.entries(details).map(([name, value]) => `${name} ${String(value)}`)].join(', ');
}

function describe({ type, data }: RoundEvent, { currency }: Round): string {
  switch (type) {
    case 'croupier.round.started.v1':
      return `Started with ${money(data.amount, currency)}`;
    case 'croupier.action.taken.v1':
      return nameOf(data.action) + (data.by === 'player' ? '' : ` (${data.by})`);
    case 'croupier.stake.requested.v1':
      return `${nameOf(data.action)} asks for ${money(data.amount, currency)} more`;
    case 'croupier.action.refused.v1':
      return `${nameOf(data.action)} was refused: ${data.problem.detail}`;
    case 'croupier.bytes.received.v1':
      return `The stream grew to ${data.length} bytes`;
    case 'croupier.round.ended.v1':
      return `Ended ${data.outcome} at ${times(data.multiplier)}, paying ${money(data.payout, currency)}`;
  }
}
