import type { ComponentType } from 'preact';
import { msg } from '../language/messages.js';
import { Dashboard } from './dashboard/dashboard.js';
import type { Desk } from './desk.js';
import { LedgerScreen } from './finance/ledger.js';
import { ReportsScreen } from './finance/reports.js';
import { StatementScreen } from './finance/statement.js';
import { TransactionsScreen } from './finance/transactions.js';
import { AuditScreen } from './health/audit.js';
import { ParkedScreen } from './health/parked.js';
import { ShardsScreen } from './health/shards.js';
import { WalletCallsScreen } from './health/wallet-calls.js';
import { BrandScreen } from './house/brand.js';
import { BrandsScreen } from './house/brands.js';
import { ChangesScreen } from './house/changes.js';
import { RatesScreen } from './house/rates.js';
import { SwitchesScreen } from './house/switches.js';
import { FreeRoundsScreen } from './players/free-rounds.js';
import { PlayerScreen } from './players/player.js';
import { RoundScreen } from './players/round.js';
import { RoundsScreen } from './players/rounds.js';
import { SearchScreen } from './search.js';

export interface Screen {
  title: string;
  Shown: ComponentType<{ query: URLSearchParams }>;
  needs?: keyof Desk['may'];
  /** Its heading in the menu. A screen with none is reached by a link. */
  group?: string;
}

const [PLAY, MONEY, HOUSE, HEALTH] = [msg('menu|Play'), msg('menu|Money'), msg('menu|House'), msg('menu|Health')];

/** By the second segment of the path. */
export const SCREENS = new Map<string, Screen>([
  ['', { title: msg('Dashboard'), Shown: Dashboard, group: '' }],
  ['search', { title: msg('screen|Search'), Shown: SearchScreen }],
  ['player', { title: msg('Player'), Shown: PlayerScreen, needs: 'seePlayers' }],
  ['round', { title: msg('Round'), Shown: RoundScreen, needs: 'seePlayers' }],
  ['rounds', { title: msg('Rounds'), Shown: RoundsScreen, needs: 'seePlayers', group: PLAY }],
  ['free-rounds', { title: msg('Free rounds'), Shown: FreeRoundsScreen, needs: 'seePlayers', group: PLAY }],
  ['reports', { title: msg('Reports'), Shown: ReportsScreen, group: MONEY }],
  ['ledger', { title: msg('Ledger'), Shown: LedgerScreen, group: MONEY }],
  ['statement', { title: msg('Statement'), Shown: StatementScreen, group: MONEY }],
  ['transactions', { title: msg('Wallet transactions'), Shown: TransactionsScreen, group: MONEY }],
  ['rates', { title: msg('Rates'), Shown: RatesScreen, group: MONEY }],
  ['switches', { title: msg('Switches'), Shown: SwitchesScreen, group: HOUSE }],
  ['brands', { title: msg('Brands'), Shown: BrandsScreen, group: HOUSE }],
  ['brand', { title: msg('Brand'), Shown: BrandScreen }],
  ['changes', { title: msg('Record of changes'), Shown: ChangesScreen, group: HOUSE }],
  ['audit', { title: msg('Audit'), Shown: AuditScreen, needs: 'seeAudit', group: HEALTH }],
  ['shards', { title: msg('Shards'), Shown: ShardsScreen, needs: 'seeDeployment', group: HEALTH }],
  ['wallet-calls', { title: msg('Stuck wallet calls'), Shown: WalletCallsScreen, needs: 'seePlayers', group: HEALTH }],
  ['parked', { title: msg('Parked messages'), Shown: ParkedScreen, needs: 'seeDeployment', group: HEALTH }],
]);

export const isOpenTo = ({ may }: Desk, { needs }: Screen) => needs === undefined || may[needs];
