import { FIRST_SHARD } from '@croupier/contracts';
import { UsageError } from '@croupier/errors';
import type { Witness, WitnessPolicy } from '@croupier/fairness';
import { readPolicy } from '@croupier/input-files/policy-file';
import { Settings } from '@croupier/settings';
import type { Provider } from '@nestjs/common';

const SETTING = 'CROUPIER_WITNESS_POLICY';

/** The house's policy, if it has one. */
export class Witnesses {
  /** Those that the log is sent to. */
  readonly asked: Witness[];

  constructor(readonly policy?: WitnessPolicy) {
    this.asked = policy?.witnesses.filter(({ url }) => url !== undefined) ?? [];
    const stray = this.asked.find(
      ({ url = '' }) => !/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/.test(url) || !URL.canParse(url),
    );
    if (stray) {
      const rule = 'must start with http:// or https://, and have no user, query or fragment';
      throw new UsageError(`${SETTING}: the URL of the witness ${JSON.stringify(stray.name)} ${rule}`);
    }
    if (policy && (this.asked.length === 0 || !policy.isQuorum(this.asked)))
      throw new UsageError(`${SETTING}: too few of its witnesses have a URL to make a quorum`);
  }
}

/** The first shard's log commits to all the others, so only it is cosigned. */
export async function readWitnesses(settings: Settings): Promise<Witnesses> {
  const file = settings.get('CROUPIER_SHARD') === FIRST_SHARD ? settings.get(SETTING) : undefined;
  return new Witnesses(file === undefined ? undefined : await readPolicy(SETTING, file));
}

export const witnessesProvider: Provider = { provide: Witnesses, inject: [Settings], useFactory: readWitnesses };
