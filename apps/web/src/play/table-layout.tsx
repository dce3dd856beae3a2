import type { GameData, Round } from '@croupier/contracts';
import type { ComponentChildren } from 'preact';
import { ChainLink } from '../chain/offer.js';
import { entryOf } from '../games/catalog.js';
import type { GameUi } from '../games/game-ui.js';
import { RoundsTable } from '../history/rounds-table.js';
import { msg } from '../language/messages.js';
import { launched } from '../session/launched.js';
import { href } from '../shell/location.js';
import { classes } from '../ui/classes.js';
import { Card } from '../ui/data.js';
import { useTitle } from '../ui/heading.js';
import { Icon } from '../ui/icon.js';
import { Odds, statedReturn } from './odds.js';
import { PlaySettings } from './play-settings.js';
import { isWin, paidTimes } from './result.js';
import { SessionChart } from './session-chart.js';
import type { Limits } from './stake.js';
import type { LiveTerms } from './terms.js';
import './play.css';

interface LayoutProps {
  terms: LiveTerms;
  limits: Limits;
  ui: GameUi;
  params: GameData;
  recent: Round[];
  /** In place of the strip of the player's own results. */
  strip?: ComponentChildren;
  panel: ComponentChildren;
  /** The board and the line under it. */
  children: ComponentChildren;
}

/** A game's page: the bet and the board, then all that a player should know before betting. */
export function TableLayout({ terms, limits, ui, params, recent, strip, panel, children }: LayoutProps) {
  const { listing } = terms;
  const name = listing.art?.title ?? entryOf(listing.id).name;
  useTitle(name);
  return (
    <div class="stack game-page">
      <div class="table-title">
        <h1>{name}</h1>
        <span class="badge dim">{msg('Return {share}', { share: statedReturn(listing) })}</span>
        {!launched() && <ChainLink game={listing.id} />}
        <a class="badge" href="#/fairness">
          <Icon name="shield" /> <span class="roomy">{msg('Provably fair')}</span>
        </a>
      </div>
      {listing.suspended && (
        <p class="alert">{msg('This game takes no new bets for now. An open round can be finished.')}</p>
      )}
      {terms.haveChanged && (
        <p class="alert" role="alert">
          {msg("The house has changed this game's terms. The paytable, return and caps on this page are the new ones.")}
        </p>
      )}
      <div class="game-table">
        {panel}
        <div class="game-board">
          {strip ?? <Results rounds={recent} />}
          {children}
        </div>
      </div>
      <PlaySettings listing={listing} ui={ui} />
      <div class="columns game-facts">
        <Card title={msg('Rules')}>
          <ul class="rules">
            {ui.rules.map((rule) => (
              <li>{rule}</li>
            ))}
          </ul>
        </Card>
        <Card title={msg('Paytable')}>
          <ui.Paytable listing={listing} paytables={listing.paytables} settings={listing.settings} params={params} />
        </Card>
        <Card title={msg('Return and caps')}>
          <Odds listing={listing} limits={limits} ui={ui} />
        </Card>
      </div>
      <Card title={msg('This sitting')}>
        <SessionChart currency={limits.currency} />
      </Card>
      <Card title={msg('Your last rounds')}>
        <RoundsTable rounds={recent} />
        <a href={href('history', { game: listing.id })}>{msg('All your rounds of this game')}</a>
      </Card>
    </div>
  );
}

/** Newest first. */
function Results({ rounds }: { rounds: Round[] }) {
  return (
    <nav class="results" aria-label={msg('Your latest results')}>
      {rounds.map((round) => (
        <a key={round.id} class={classes('badge', { won: isWin(round) })} href={href('round', { id: round.id })}>
          {paidTimes(round)}
        </a>
      ))}
    </nav>
  );
}
