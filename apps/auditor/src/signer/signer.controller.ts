import type { QueryInput, QueryOutputs } from '@croupier/contracts';
import { Answers } from '@croupier/messaging';
import { certify } from '@croupier/statements';
import { clock } from '@croupier/time';
import { Controller } from '@nestjs/common';
import { AnchorsRepository } from '../anchors/anchors.repository.js';
import { completeAtOf, LogRepository } from '../log/log.repository.js';
import { CosignedRepository } from '../witnesses/cosigned.repository.js';
import { LogKey } from './log-key.js';
import { OtherShards } from './other-shards.service.js';
import { SignerService } from './signer.service.js';

@Controller()
export class SignerController {
  constructor(
    private readonly log: LogRepository,
    private readonly signer: SignerService,
    private readonly key: LogKey,
    private readonly cosigned: CosignedRepository,
    private readonly anchors: AnchorsRepository,
    private readonly otherShards: OtherShards,
  ) {}

  @Answers('anchors')
  latestAnchors({ before, awaited = [] }: QueryInput<'anchors'>): Promise<QueryOutputs['anchors']> {
    for (const shard of awaited) this.otherShards.hurry(shard);
    return this.anchors.latest(before);
  }

  @Answers('certificate')
  certificate({ answerKey }: QueryInput<'certificate'>): QueryOutputs['certificate'] {
    return certify(answerKey, this.key);
  }

  @Answers('head')
  async head({ awaitedPoll }: QueryInput<'head'>): Promise<QueryOutputs['head']> {
    const head = await this.log.head();
    const { size, note, key, polls, completePoll } = head;
    if (awaitedPoll !== undefined && awaitedPoll > completePoll) this.signer.hurry();
    const cosignedSize = await this.cosigned.size();
    return { size, note, key, polls, completePoll, cosignedSize, now: clock.now(), completeAt: completeAtOf(head) };
  }
}
