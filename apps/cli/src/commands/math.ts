import { HouseEdge, invalidRequest } from '@croupier/contracts';
import { currentMaths, decimal, display, figuresOf, rulesOf, settingsOf } from '@croupier/games';
import { formatFraction } from '@croupier/money';
import { UsageError } from '@croupier/platform/errors';
import { parseParams } from '../flags.js';
import { inert, print } from '../terminal.js';

export interface MathOptions {
  params?: string;
  houseEdge?: string;
  json?: true;
}

export async function math(id: string, options: MathOptions): Promise<void> {
  const maths = currentMaths.get(id);
  if (!maths) throw new UsageError(`the game must be one of ${[...currentMaths.keys()].join(', ')}`);
  const { game } = maths;
  const edge = HouseEdge.optional().safeParse(options.houseEdge);
  if (edge.error) throw new UsageError(invalidRequest(edge.error, ['--house-edge']).detail);
  if (edge.data && !game.settings.houseEdge) throw new UsageError(`--house-edge: ${id} pays by table, and takes none`);
  const { data: params, error } = game.params.safeParse({ ...maths.examples()[0], ...parseParams(options.params) });
  if (error) throw new UsageError(inert(invalidRequest(error, ['--params']).detail));

  const settings = settingsOf(game, edge.data);
  const { rtp, hitRate, variance, topPrize } = figuresOf(maths.outcomes(params, settings));
  const report = {
    game: id,
    rules: rulesOf(game),
    params,
    settings,
    strategy: maths.strategy?.summary,
    rtp: decimal(rtp),
    rtpFraction: formatFraction(rtp),
    hitRate: decimal(hitRate),
    hitRateFraction: formatFraction(hitRate),
    standardDeviation: Math.sqrt(Number(display(variance, 20))).toFixed(6),
    topPrize: { multiplier: display(topPrize.multiplier), oneIn: display(topPrize.chance.inverse()) },
  };
  if (options.json) return print(JSON.stringify(report));
  await print(
    [
      `game                ${report.rules} ${JSON.stringify(params)}`,
      ...(report.strategy ? [`play                ${report.strategy}`] : []),
      `return              ${report.rtp} = ${report.rtpFraction}`,
      `hit rate            ${report.hitRate}`,
      `standard deviation  ${report.standardDeviation}`,
      `top prize           x${report.topPrize.multiplier}, 1 in ${report.topPrize.oneIn}`,
    ].join('\n'),
  );
}
