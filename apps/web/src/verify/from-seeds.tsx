import { verifyBet } from '@croupier/audit';
import { GameData, Scheme } from '@croupier/contracts';
import { currentGames, type Game, settingsOf } from '@croupier/games';
import { useState } from 'preact/hooks';
import { entryOf } from '../games/catalog.js';
import type { GameUi } from '../games/game-ui.js';
import { href } from '../shell/location.js';
import { Select, TextField } from '../ui/fields.js';
import { times } from '../ui/format.js';
import { Alert } from '../ui/load.js';
import { Verdict } from '../ui/verdict.js';
import { Remarks } from './checks.js';
import { Derivation } from './derivation.js';
import { houseOf, replayScene } from './replay-scene.js';
import { ShareLink } from './share.js';
import { WithBoard } from './with-board.js';

export const SEED_LENGTH = 1_024;
const NUMBER_LENGTH = 16;

const BLANK = {
  serverSeed: '',
  clientSeed: '',
  nonce: '0',
  commitment: '',
  scheme: 'standard',
  houseEdge: '',
  edition: '',
};
type Fields = typeof BLANK;

/** One bet from its seeds. It is worked out again at every keystroke. */
export function FromSeeds({ query }: { query: URLSearchParams }) {
  const [id, setId] = useState(query.get('game') ?? 'mines');
  const [fields, setFields] = useState(
    () => Object.fromEntries(Object.entries(BLANK).map(([name, blank]) => [name, query.get(name) ?? blank])) as Fields,
  );
  const game = currentGames.get(id);
  const bound = (name: keyof Fields) => ({
    value: fields[name],
    set: (value: string) => setFields({ ...fields, [name]: value }),
  });
  return (
    <>
      <section class="card" aria-label="The bet">
        <div class="columns">
          <TextField label="Server seed" {...bound('serverSeed')} maxLength={SEED_LENGTH} />
          <TextField label="Client seed" {...bound('clientSeed')} maxLength={SEED_LENGTH} />
          <TextField label="Commitment, if you kept it" {...bound('commitment')} maxLength={SEED_LENGTH} />
        </div>
        <div class="pair">
          <Select
            label="Game"
            value={id}
            set={setId}
            options={[...currentGames.keys()]}
            name={(each) => entryOf(each).name}
          />
          <TextField label="Nonce" {...bound('nonce')} inputMode="numeric" maxLength={NUMBER_LENGTH} />
          <Select label="Scheme" {...bound('scheme')} options={Scheme.options} />
          {game?.settings.houseEdge && (
            <TextField
              label="House edge"
              {...bound('houseEdge')}
              placeholder={game.settings.houseEdge}
              inputMode="decimal"
              maxLength={NUMBER_LENGTH}
            />
          )}
          {game?.editions && (
            <Select
              label="Edition"
              {...bound('edition')}
              value={fields.edition || (game.settings.edition ?? '')}
              options={game.editions}
              name={String}
            />
          )}
        </div>
      </section>
      {game ? (
        <WithBoard game={id}>
          {(ui) => (
            <Bet
              key={id}
              game={game}
              ui={ui}
              fields={fields}
              linked={id === query.get('game') ? query.get('params') : null}
            />
          )}
        </WithBoard>
      ) : (
        <Alert error="the link names a game that this verifier does not know" />
      )}
    </>
  );
}

/** Undefined if they are no bet of this game, which a board could not draw. */
function linkedParams(text: string, game: Game): GameData | undefined {
  try {
    return GameData.parse(game.params.parse(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

function Bet({ game, ui, fields, linked }: { game: Game; ui: GameUi; fields: Fields; linked: string | null }) {
  const [chosen, setChosen] = useState(() => (linked === null ? ui.defaults : linkedParams(linked, game)));
  const params = chosen ?? ui.defaults;
  const isWhole = ui.lacks?.(params) === undefined;
  const given = Object.fromEntries(
    Object.entries(fields).filter(
      ([name, value]) =>
        value !== '' && (name !== 'houseEdge' || game.settings.houseEdge) && (name !== 'edition' || game.editions),
    ),
  );
  const bet = verifyBet({ clientSeed: '', ...given, game: game.id, params: isWhole ? params : {} }, { explain: true });
  const house = houseOf(game, 'problem' in bet ? game.settings : settingsOf(game, bet));
  const editor = { set: setChosen, chip: '1' };

  const options = ui.Options && (
    <section class="card options" aria-label="The game's options">
      <ui.Options {...house} {...editor} params={params} />
    </section>
  );
  function result() {
    if (!chosen) return <Alert error={`the link's params are not a bet of ${entryOf(game.id).name}`} />;
    if (fields.serverSeed === '') return <p class="empty">Enter a revealed server seed to see what it draws.</p>;
    if ('problem' in bet) return <Alert error={bet.problem.detail} />;
    const { explanation, commitmentMatches, multiplier, caveat, warnings = [] } = bet;
    const scene = replayScene(game, { params, settings: house.settings }, bet.draw, game.autobet?.(params) ?? []);
    return (
      <>
        {commitmentMatches !== undefined && (
          <Verdict
            tone={commitmentMatches ? 'good' : 'bad'}
            title={`The server seed ${commitmentMatches ? 'matches' : 'does not match'} the commitment`}
          />
        )}
        <Remarks of={[caveat, ...warnings]} />
        {explanation && <Derivation {...{ ui, bet, explanation, params, scene, editor }} {...house} />}
        <div class="row">
          <ShareLink
            to={href('verify', { game: game.id, ...given, ...(isWhole && { params: JSON.stringify(params) }) })}
          >
            Link to this bet
          </ShareLink>
          {multiplier !== undefined && (
            <strong>This bet pays {times(multiplier)}, before the currency's win cap.</strong>
          )}
        </div>
      </>
    );
  }
  return (
    <>
      {options}
      {result()}
    </>
  );
}
