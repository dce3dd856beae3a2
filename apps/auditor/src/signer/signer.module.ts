import { RequesterModule } from '@croupier/messaging';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { FindingsModule } from '../findings/findings.module.js';
import { LogHead } from '../log/log.entities.js';
import { LogModule } from '../log/log.module.js';
import { CosignedModule } from '../witnesses/cosigned.module.js';
import { LogKey, logKeyProvider } from './log-key.js';
import { StoredOpenRound } from './open-round.entity.js';
import { OtherShards } from './other-shards.service.js';
import { SignerController } from './signer.controller.js';
import { SignerRepository } from './signer.repository.js';
import { SignerService } from './signer.service.js';

/** Adds the services' events to the log. Every replica runs it, and one at a time holds the lease. */
@Module({
  imports: [
    RequesterModule,
    LogModule,
    CosignedModule,
    FindingsModule,
    TypeOrmModule.forFeature([LogHead, StoredOpenRound]),
  ],
  controllers: [SignerController],
  providers: [logKeyProvider, SignerRepository, SignerService, OtherShards],
  exports: [LogKey, SignerService],
})
export class SignerModule {}
