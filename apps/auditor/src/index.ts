import type { Service } from '@croupier/messaging';
import { AuditorController } from './auditor.controller.js';
import { auditSchema } from './auditor.schema.js';
import { AuditorTimer } from './auditor.timer.js';
import { HeadRepository } from './log/head.repository.js';
import { LogRepository } from './log/log.repository.js';
import { logKeyProvider } from './log/log-key.js';
import { Proofs } from './log/proofs.js';
import { ReviewRepository } from './review/review.repository.js';

export { compareWithLog } from './compare-with-log.js';

export const auditor: Service = {
  name: 'auditor',
  schema: auditSchema,
  keys: ['CROUPIER_SIGNING_KEY'],
  controllers: [AuditorController],
  providers: [logKeyProvider, HeadRepository, LogRepository, Proofs, ReviewRepository, AuditorTimer],
};
