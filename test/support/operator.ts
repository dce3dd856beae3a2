import { Player, untilAnswered } from './api.js';

export async function createBrand(api, brand) {
  const created = await untilAnswered(() =>
    api.call('/v1/brands', { body: { name: brand.id, ...brand }, key: brand.id }),
  );
  expect(created).toMatchObject({ status: 201 });
  return created.body;
}

/** What the page at a launch's URL does first. */
export async function openLaunch(api, url) {
  const code = new URL(url).hash.slice(1);
  const { body: session } = await api.call('/v1/launches/redemptions', { token: null, body: { code } });
  return { session, player: new Player(api, session.playerId, session.token) };
}
