import { type Page, Refusal, type WalletCall, type WalletCallQuery, type WalletHealth } from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { type Caller, maySeeBrand } from '../auth/caller.js';
import { Shards } from '../back-end/shards.service.js';
import { House } from '../house/house.service.js';

/** It sorts as the calls do. */
const cursorOf = ({ createdAt, id }: WalletCall) => `${String(Date.parse(createdAt)).padStart(13, '0')}_${id}`;

function positionOf(cursor: string): string {
  const [ms, id = ''] = cursor.split('_');
  return `${new Date(Number(ms)).toISOString()} ${id}`;
}

/** The calls that brands' wallets have failed, from every shard. */
@Injectable()
export class WalletCallsService {
  constructor(
    private readonly shards: Shards,
    private readonly house: House,
  ) {}

  async list({ brand }: Caller, { after, limit }: WalletCallQuery): Promise<Page<WalletCall>> {
    const query = { brand, after: after && positionOf(after), limit };
    const all = (await this.shards.each((back) => back.query('wallet', 'walletCalls', query))).flat();
    const items = all.sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1)).slice(0, limit);
    const last = items[limit - 1];
    return { items, next: last ? cursorOf(last) : null };
  }

  async health(caller: Caller): Promise<Page<WalletHealth>> {
    const all = (
      await this.shards.each((back) => back.query('wallet', 'walletHealth', { brand: caller.brand }))
    ).flat();
    const brands = (await this.house.fresh()).brands.filter(({ id, wallet }) => wallet && maySeeBrand(caller, id));
    const items = brands.map(({ id }) => {
      const own = all.filter(({ brand }) => brand === id);
      const sum = (field: 'retrying' | 'refused') => own.reduce((total, part) => total + part[field], 0);
      const [oldestAt = null] = own.flatMap((part) => part.oldestAt ?? []).sort();
      return { brand: id, retrying: sum('retrying'), refused: sum('refused'), oldestAt };
    });
    return { items, next: null };
  }

  async retry({ brand }: Caller, id: string): Promise<WalletCall> {
    const call = await this.shards.find((back) => back.query('wallet', 'retryCall', { id, brand }));
    if (!call) throw new Refusal({ code: 'not_found', field: 'id', detail: 'id: no such call is waiting' });
    return call;
  }
}
