import { CONTROLS, type ControlValue, type HouseControl } from '@croupier/contracts';
import { msg } from '../../language/messages.js';
import { classes } from '../../ui/classes.js';
import { useDesk } from '../desk.js';
import { ask } from '../kit/confirmation.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { nameOfGame } from '../names.js';
import { GameLimitsPanel, PacePanel } from './house-forms.js';
import { reachOf } from './reach.js';

export function SwitchesScreen() {
  const { staff, brand } = useDesk();
  const house = useReading(() => Promise.all([staff.games(), staff.controls()]));
  return (
    <Read from={house}>
      {([games, controls]) => {
        const own = (name: string): ControlValue =>
          controls.find((one) => one.control === name && one.brand === brand)?.value ?? null;
        return (
          <>
            <Panel
              title={msg('Taking bets')}
              about={msg('A switch that is off refuses new bets at once. Open rounds can still be finished.')}
            >
              <Switch controls={controls} />
              <div class="switches">
                {games.map(({ id }) => (
                  <Switch controls={controls} game={id} />
                ))}
              </div>
            </Panel>
            <GameLimitsPanel games={games} controls={controls} own={own} />
            <PacePanel controls={controls} own={own} />
          </>
        );
      }}
    </Read>
  );
}

function Switch({ controls, game }: { controls: HouseControl[]; game?: string }) {
  const { staff, brand, may } = useDesk();
  const name = game === undefined ? CONTROLS.suspended : CONTROLS.gameSuspended(game);
  const stoppers = controls.filter(({ control, value }) => control === name && value).map((one) => one.brand);
  const isOn = !stoppers.includes(brand);
  const others = stoppers.filter((one) => one !== brand);
  const label = game === undefined ? msg('Every game') : nameOfGame(game);

  function flip() {
    const what = { game: game === undefined ? 'all' : 'one', name: label };
    ask({
      name: isOn ? msg('Stop bets') : msg('Take bets again'),
      isGrave: isOn,
      effects: [
        isOn
          ? msg(
              '{game, select, all {Every game} other {{name}}} will refuse new bets at once. Open rounds can still be finished.',
              what,
            )
          : msg(
              '{game, select, all {The games} other {{name}}} will take bets again, unless another switch is off.',
              what,
            ),
        reachOf(brand),
      ],
      async send(signature, keyed) {
        await staff.setSuspension({ suspended: isOn, game, ...signature }, keyed);
        return isOn ? msg('{name}: bets are stopped.', what) : msg('{name}: the switch is on.', what);
      },
    });
  }

  const isOverruled = brand !== undefined && others.length > 0;
  const takesBets = isOn && !isOverruled;
  const text = (
    <span>
      {label}
      {!may.change && !isOverruled && (
        <small class={isOn ? 'unseen' : 'bad'}>{isOn ? msg('switch|On') : msg('switch|Off')}</small>
      )}
      {others.length > 0 && (
        <small class="warn">
          {isOverruled ? msg('Off for all brands') : msg('Off for {brands}', { brands: others.join(', ') })}
        </small>
      )}
    </span>
  );
  return may.change ? (
    <button class="switch" role="switch" aria-checked={isOn} onClick={flip}>
      {text}
    </button>
  ) : (
    <div class={classes('switch lamp', { on: takesBets })}>{text}</div>
  );
}
