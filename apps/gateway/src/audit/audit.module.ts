import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { AuditService } from './audit.service.js';
import { ExportController } from './export.controller.js';
import { ExportService } from './export.service.js';
import { LiveReplayService } from './live-replay.service.js';
import { ReceiptsService } from './receipts.service.js';

@Module({
  controllers: [AuditController, ExportController],
  providers: [AuditService, ExportService, LiveReplayService, ReceiptsService],
  exports: [ReceiptsService],
})
export class AuditModule {}
