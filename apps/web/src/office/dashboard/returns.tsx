import Fraction from 'fraction.js';
import { msg } from '../../language/messages.js';
import { cut } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { isZero } from '../kit/cells.js';
import { Panel, Read } from '../kit/panel.js';
import { useReading } from '../kit/refresh.js';
import { ReturnsChart } from '../kit/returns-chart.js';
import { readActivity, type View } from './view.js';

const SHARE_PLACES = 8;

export function Returns(view: View) {
  const { staff } = useDesk();
  const reading = useReading(async () => {
    const [rows, games] = await Promise.all([readActivity(staff, view, { period: 'all', by: 'game' }), staff.games()]);
    return rows
      .filter(({ turnover }) => !isZero(turnover))
      .sort((a, b) => new Fraction(b.turnover).compare(a.turnover))
      .map(({ game, rounds, payouts, turnover }) => ({
        game: game ?? '',
        rounds,
        actual: cut(new Fraction(payouts).div(turnover), SHARE_PLACES),
        expected: games.find(({ id }) => id === game)?.return,
      }));
  }, [JSON.stringify(view)]);
  return (
    <Panel
      title={msg('Actual against expected return')}
      about={msg("Payouts over turnover, beside each game's stated return at best play. A few rounds can stray far.")}
    >
      <Read from={reading}>
        {(returns) => <ReturnsChart returns={returns} empty={msg('No round was settled in these days.')} />}
      </Read>
    </Panel>
  );
}
