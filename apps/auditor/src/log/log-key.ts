import { hexToBytes, NoteSigner } from '@croupier/fairness';
import { Settings } from '@croupier/platform';
import { Injectable } from '@nestjs/common';

@Injectable()
export class LogKey extends NoteSigner {
  constructor(settings: Settings) {
    super(hexToBytes(settings.get('CROUPIER_SIGNING_KEY')), settings.get('CROUPIER_LOG_ORIGIN'));
  }
}
