import { BetRequest } from '@croupier/contracts';
import { Requester } from '@croupier/messaging';
import { HouseRules } from '../../apps/gateway/src/games/house-rules.js';
import { documentOf, Refusal, StillPending } from '../../apps/gateway/src/http/outcomes.js';
import { RoundsService } from '../../apps/gateway/src/rounds/rounds.service.js';
import { SeedsController } from '../../apps/gateway/src/seeds/seeds.controller.js';
import { Services } from '../../apps/gateway/src/services.js';
import { TablesController } from '../../apps/gateway/src/tables/tables.controller.js';
import { TablesService } from '../../apps/gateway/src/tables/tables.service.js';
import { WalletController } from '../../apps/gateway/src/wallet/wallet.controller.js';

/** The gateway's own handlers, without HTTP. */
export async function openFront(settings, bus) {
  const services = new Services(await Requester.start(bus, settings.get('CROUPIER_REPLY_TIMEOUT_MS')));
  const tables = new TablesService(services);
  const rounds = new RoundsService(new HouseRules(settings, []), undefined, tables);
  const [seeds, wallet] = [new SeedsController(), new WalletController(settings)];

  function route({ playerId, path, body, key }): [number, Promise<unknown>] {
    const [area, id, part] = path.split('/');
    if (area === 'tables') return [200, new TablesController().latest(services, id)];
    if (area === 'seeds')
      return id ? [201, seeds.rotate(services, playerId, body)] : [200, seeds.active(services, playerId)];
    if (area === 'players') return [201, wallet[part === 'deposits' ? 'deposit' : 'withdraw'](services, id, key, body)];
    if (!id) return [201, rounds.place(services, playerId, key, BetRequest.parse(body))];
    return [
      200,
      part ? rounds.act(services, playerId, id, body) : rounds.get(services, { role: 'player', playerId }, id),
    ];
  }

  return {
    wait: (ms) => new Promise<void>((resolve) => setTimeout(resolve, ms)),
    async send(request) {
      try {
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
