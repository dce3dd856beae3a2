import { Catalogue, readCurrency } from '@croupier/catalogue';
import {
  type Brand,
  brandControl,
  type BrandLook,
  type BrandRequest,
  CONTROLS,
  type ControlValue,
  type HouseView,
  invalidField,
  type NewBrandRequest,
  NO_RULES,
  type Page,
  profileIn,
  type StoredBrand,
} from '@croupier/contracts';
import { Injectable } from '@nestjs/common';
import { authorOf, type Caller, maySeeBrand } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { identify } from '../back-end/request-id.js';
import { type Asker, ControlsService } from '../controls/controls.service.js';
import { House, noSuchBrand } from '../house/house.service.js';
import { BrandKeyring } from './brand-keyring.service.js';
import { readProfile } from './read-profile.js';
import { readWallet } from './read-wallet.js';

export const lookOf = ({ id, name, theme, origins }: StoredBrand): BrandLook => ({ id, name, theme, origins });

/** `publicUrl` is the deployment's. A brand's profile is one of the house's controls. */
@Injectable()
export class BrandsService {
  constructor(
    private readonly backEnd: BackEnd,
    private readonly controls: ControlsService,
    private readonly house: House,
    private readonly catalogue: Catalogue,
    private readonly keyring: BrandKeyring,
  ) {}

  async list(caller: Caller, publicUrl: string): Promise<Page<Brand>> {
    const view = await this.house.fresh();
    const own = view.brands.filter(({ id }) => maySeeBrand(caller, id));
    return { items: own.map((brand) => show(brand, profileOf(view, brand.id), publicUrl)), next: null };
  }

  async get(caller: Caller, id: string, publicUrl: string): Promise<Brand> {
    const view = await this.house.fresh();
    if (!maySeeBrand(caller, id)) throw noSuchBrand('id');
    return show(brandIn(view, id), profileOf(view, id), publicUrl);
  }

  async create(asker: Asker, { id, ...request }: NewBrandRequest, publicUrl: string): Promise<Brand> {
    const { brand, profile = null } = await this.#send(asker, id, { ...request, replaceKeys: true }, true);
    return { ...show(brand, profile, publicUrl), ...this.keyring.keysOf(brand) };
  }

  async change(asker: Asker, id: string, request: BrandRequest, publicUrl: string): Promise<Brand> {
    const view = await this.house.fresh();
    const before = brandIn(view, id);
    const { actor, reason, profile: sent, ...fields } = request;
    if (Object.keys(fields).length === 0) {
      if (sent === undefined) throw invalidField('body', 'must have something to change, such as profile or name');
      const profile = sent && readProfile(sent, this.catalogue);
      const change = await this.controls.changeHouse(asker, brandControl(id, CONTROLS.profile), profile, {
        actor,
        reason,
      });
      return show(before, change.new, publicUrl);
    }
    // Players' money is in one place or the other, and calls under way must end in the protocol that they began in.
    if (fields.wallet !== undefined && fields.wallet?.protocol !== before.wallet?.protocol)
      throw invalidField('wallet', 'whether a brand has a wallet, and its protocol, cannot change; make a new brand');
    const { brand, profile = profileOf(view, id) } = await this.#send(asker, id, request, false);
    return { ...show(brand, profile, publicUrl), ...(request.replaceKeys && this.keyring.keysOf(brand)) };
  }

  async #send({ caller, key }: Asker, id: string, request: BrandRequest, isNew: boolean) {
    const { actor, reason, replaceKeys, profile: sentProfile, wallet: sentWallet, ...fields } = request;
    const { currencies } = this.catalogue;
    fields.games?.forEach((game, i) => this.catalogue.readGame(game, `games.${i}`));
    fields.currencies?.forEach((code, i) => readCurrency(currencies, code, `currencies.${i}`));
    const profile = sentProfile && readProfile(sentProfile, this.catalogue);
    const wallet = sentWallet ? readWallet(id, sentWallet, isNew, currencies) : undefined;
    const { keyDigests, sealedKeys } = replaceKeys ? this.keyring.makeKeys(id) : {};
    const { id: changeId } = identify('operator control', null, key);
    const brand = await this.backEnd.command(
      'wallet',
      {
        type: 'change-brand.v1',
        playerId: null,
        change: { changeId, by: authorOf(caller, actor), reason },
        isNew,
        brand: { id, ...fields, wallet: wallet?.settings, keyDigests },
        sealedKeys,
        sealedSecret: wallet?.secret && this.keyring.sealSecret(id, wallet.secret),
        profile: profile === undefined ? undefined : { changeId: identify('profile', null, key).id, value: profile },
      },
      changeId,
    );
    await this.house.announce();
    return { brand, profile };
  }
}

function brandIn({ brands }: HouseView, id: string): StoredBrand {
  const brand = brands.find((each) => each.id === id);
  if (!brand) throw noSuchBrand('id');
  return brand;
}

function profileOf({ controls }: HouseView, id: string): ControlValue {
  return controls.find(({ control }) => control === brandControl(id, CONTROLS.profile))?.value ?? null;
}

/** Field by field, since a stored brand has its sealed secrets. */
function show(brand: StoredBrand, value: ControlValue, publicUrl: string): Brand {
  const { id, currencies, games, wallet } = brand;
  const profile = profileIn(value);
  return {
    ...lookOf(brand),
    currencies,
    games,
    wallet,
    profile: profile?.market ?? profile?.rules ?? null,
    rules: profile?.rules ?? NO_RULES,
    providerUrl: wallet && `${publicUrl}/providers/${id}`,
  };
}
