import {
  type AuditFinding,
  AuditSummary,
  ConsistencyProof,
  ConsistencyQuery,
  FindingPage,
  FindingQuery,
  InclusionProof,
  InclusionQuery,
  type Page,
  type PageQuery,
} from '@croupier/contracts';
import { Controller, Get, Query } from '@nestjs/common';
import { Allow, WholeDeployment } from '../auth/caller.js';
import { BackEnd } from '../back-end/back-end.service.js';
import { Returns, ReturnsText } from '../http/openapi.js';
import { AuditService } from './audit.service.js';
import { LiveReplayService } from './live-replay.service.js';

@Controller('v1/audit')
export class AuditController {
  constructor(
    private readonly audit: AuditService,
    private readonly backEnd: BackEnd,
    private readonly replay: LiveReplayService,
  ) {}

  @Get('checkpoint')
  @Allow('anyone')
  @ReturnsText("The log's latest checkpoint, as a C2SP signed note")
  async checkpoint(): Promise<string> {
    return (await this.backEnd.query('auditor', 'head', {})).note;
  }

  @Get('key')
  @Allow('anyone')
  @ReturnsText('The public key that signs checkpoints, as NAME+ID+KEY')
  async key(): Promise<string> {
    return `${(await this.backEnd.query('auditor', 'head', {})).key}\n`;
  }

  @Get('proofs/inclusion')
  @Allow('anyone')
  @Returns(200, InclusionProof, 'Proof that the event at an index is in the log of a size (RFC 9162)')
  inclusion(@Query({ schema: InclusionQuery }) query: InclusionQuery): Promise<InclusionProof> {
    return this.audit.inclusion(query);
  }

  @Get('proofs/consistency')
  @Allow('anyone')
  @Returns(200, ConsistencyProof, 'Proof that the log of one size begins with the log of a smaller (RFC 9162)')
  consistency(@Query({ schema: ConsistencyQuery }) query: ConsistencyQuery): Promise<ConsistencyProof> {
    return this.audit.consistency(query);
  }

  @Get('summary')
  @Allow('operator', 'auditor')
  @WholeDeployment()
  @Returns(200, AuditSummary, "What live replay has checked, and each game's actual return beside its exact one")
  summary(): Promise<AuditSummary> {
    return this.replay.summary();
  }

  @Get('findings')
  @Allow('operator', 'auditor')
  @WholeDeployment()
  @Returns(200, FindingPage, "Live replay's findings, oldest first, as a feed to follow")
  findings(@Query({ schema: FindingQuery }) query: PageQuery): Promise<Page<AuditFinding>> {
    return this.replay.findings(query);
  }
}
