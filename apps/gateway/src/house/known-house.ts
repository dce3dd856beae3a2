import {
  controlsOfBrand,
  type HouseControls,
  type HouseView,
  STAFF_ROLES,
  type StaffRole,
  type StoredBrand,
} from '@croupier/contracts';

export interface KeyHolder {
  readonly role: StaffRole;
  readonly brand: string;
}

/** One version of the house, arranged for the look-ups that requests make. */
export class KnownHouse {
  readonly brands = new Map<string, { brand: StoredBrand; controls: HouseControls }>();
  /** By the key's digest. */
  readonly keyHolders = new Map<string, KeyHolder>();
  readonly origins: ReadonlySet<string>;

  constructor(readonly view: HouseView) {
    const values = new Map(view.controls.map(({ control, value }) => [control, value]));
    for (const brand of view.brands) {
      const { id, keyDigests } = brand;
      this.brands.set(id, { brand, controls: controlsOfBrand((name) => values.get(name) ?? null, id) });
      if (keyDigests) for (const role of STAFF_ROLES) this.keyHolders.set(keyDigests[role], { role, brand: id });
    }
    this.origins = new Set(view.brands.flatMap(({ origins }) => origins));
  }
}
