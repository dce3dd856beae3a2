import {
  brandControl,
  CONTROLS,
  fieldProblem,
  HOUSE_STREAM,
  type MessageOf,
  type Problem,
  type StoredBrand,
} from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { answer, type Outgoing, refuse } from '@croupier/messaging';
import { dequal } from 'dequal/lite';
import { changeControl } from '../controls/change-control.js';
import { KEY_REUSED } from '../ledger/refusals.js';
import type { Wallets } from '../ledger/wallets.js';
import { PLAIN_BRAND } from './house.js';
import { settingsOf } from './house.repository.js';

type ChangeBrand = MessageOf<'change-brand.v1'>;

/** Every batch and every gateway holds them all in memory. */
const MAX_BRANDS = 1_000;

export function changeBrand(wallets: Wallets, message: ChangeBrand): Outgoing[] {
  const { change, brand: asked, profile, replyTo } = message;
  if (!wallets.changeOf(change.changeId)) {
    const problem = decide(wallets, message);
    if (problem) return refuse(replyTo, problem);
  }
  const event = wallets.changeOf(change.changeId);
  const now = wallets.house.brands.get(asked.id);
  if (event?.type !== 'croupier.brand.changed.v1' || !now) return refuse(replyTo, KEY_REUSED);
  const { brand } = event.data;
  // Each try brings new keys, and only the first try's count.
  const meant = { ...brand, ...asked, keyDigests: brand.keyDigests };
  const profiled = profile && wallets.changeOf(profile.changeId);
  const isSameProfile = !profile || (profiled && 'new' in profiled.data && dequal(profiled.data.new, profile.value));
  if (!dequal(meant, brand) || !isSameProfile) return refuse(replyTo, KEY_REUSED);
  const sealedKeys = dequal(now.keyDigests, brand.keyDigests) ? now.sealedKeys : undefined;
  return answer(replyTo, { ...brand, sealedKeys, sealedSecret: now.sealedSecret } satisfies StoredBrand);
}

function decide(wallets: Wallets, message: ChangeBrand): Problem | undefined {
  const { change, isNew, brand: asked, sealedSecret, profile } = message;
  const { house } = wallets;
  const before = house.brands.get(asked.id);
  if (isNew && before) return { code: 'brand_exists', field: 'id', detail: 'id: there is such a brand already' };
  if (!isNew && !before) return { code: 'not_found', field: 'id', detail: 'id: there is no such brand' };
  if (isNew && house.brands.size >= MAX_BRANDS) return fieldProblem('id', `there are ${MAX_BRANDS} brands already`);
  const brand = { ...PLAIN_BRAND, name: asked.id, ...before, ...asked };
  if (before && before.wallet?.protocol !== brand.wallet?.protocol) {
    return fieldProblem(
      'wallet',
      "a brand keeps the kind of wallet that it was made with, which holds its players' money",
    );
  }
  try {
    if (sealedSecret !== undefined) wallets.links?.secretOf({ ...brand, sealedSecret });
  } catch (error) {
    return fieldProblem('wallet', `the wallet service cannot open its secret: ${messageOf(error)}`);
  }

  wallets.record(HOUSE_STREAM, { type: 'croupier.brand.changed.v1', data: { ...change, brand: settingsOf(brand) } });
  house.keepSecrets(brand.id, message);
  if (profile) {
    const control = brandControl(brand.id, CONTROLS.profile);
    changeControl(wallets, { type: 'change-control.v1', playerId: null, change: { ...change, ...profile, control } });
  }
  return undefined;
}
