import { Catalogue } from '@croupier/catalogue';
import { BetRequest, DEFAULT_BRAND, FIRST_SHARD, Refusal } from '@croupier/contracts';
import { Requester } from '@croupier/messaging';
import { BackEnd } from '../../apps/gateway/src/back-end/back-end.service.js';
import { Shards } from '../../apps/gateway/src/back-end/shards.service.js';
import { House } from '../../apps/gateway/src/house/house.service.js';
import { documentOf, StillPending } from '../../apps/gateway/src/http/outcomes.js';
import { RoundsService } from '../../apps/gateway/src/rounds/rounds.service.js';
import { SeedsService } from '../../apps/gateway/src/seeds/seeds.service.js';
import { TablesService } from '../../apps/gateway/src/tables/tables.service.js';
import { WalletService } from '../../apps/gateway/src/wallet/wallet.service.js';

/** The gateway's own handlers, without HTTP. */
export async function openFront(settings, bus) {
  const backEnd = new BackEnd(await Requester.start(bus, settings.get('CROUPIER_REPLY_TIMEOUT_MS')));
  const catalogue = new Catalogue({
    currencies: settings.get('CROUPIER_CURRENCIES'),
    scheme: settings.get('CROUPIER_SCHEME'),
    houseEdge: settings.get('CROUPIER_HOUSE_EDGE'),
    slots: [],
  });
  const tables = new TablesService(backEnd);
  const house = new House(backEnd);
  const shards = new Shards(backEnd, house);
  const parts = { backEnd, catalogue, house, shards, tables };
  const rounds = Object.assign(new RoundsService(), parts);
  const [seeds, wallet] = [new SeedsService(backEnd, shards), new WalletService(backEnd, catalogue, house, shards)];

  function route({ playerId, path, body, key }): [number, Promise<unknown>] {
    const [area, id, part] = path.split('/');
    const player = { role: 'player', playerId, brand: DEFAULT_BRAND, shard: FIRST_SHARD };
    if (area === 'tables') return [200, tables.latest(id)];
    if (area === 'seeds') return id ? [201, seeds.rotate(player, body)] : [200, backEnd.activeSeeds(playerId)];
    if (area === 'players')
      return [201, wallet.transfer(part === 'deposits' ? 'deposit' : 'withdrawal', id, key, body)];
    if (!id) return [201, rounds.place(player, key, BetRequest.parse(body))];
    return [200, part ? rounds.act(player, id, body) : rounds.get(player, id)];
  }

  return {
    wait: (ms) => new Promise<void>((resolve) => setTimeout(resolve, ms)),
    async send(request) {
      try {
        await house.brand(DEFAULT_BRAND);
        const [status, answer] = route(request);
        return { status, body: JSON.parse(JSON.stringify(await answer)) };
      } catch (error) {
        if (error instanceof StillPending) return { status: 202, body: {} };
        if (!(error instanceof Refusal)) throw error;
        const body = documentOf(error.problem);
        return { status: body.status, body };
      }
    },
  };
}
