export const BLACKJACK = { game: 'blackjack', amount: '1', currency: 'USD' };

const offers = (round, type) => round.actions.some((action) => action.type === type);

/** Stands and declines insurance. */
export async function standPat(player, opened) {
  let round = opened;
  while (round.status === 'open') {
    round = (await player.act(round, offers(round, 'stand') ? { type: 'stand' } : { type: 'insurance', take: false }))
      .body;
  }
  return round;
}

/** An open hand that offers `type`. No setting fixes a seed, so it plays until it has one. */
export async function handOffering(player, type) {
  for (let tries = 0; tries < 500; tries++) {
    const { body: round } = await player.bet(BLACKJACK);
    if (offers(round, type)) return round;
    await standPat(player, round);
  }
  throw new Error(`no hand offered ${type}`);
}
