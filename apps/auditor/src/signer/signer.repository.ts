import type { StoredAnchor } from '@croupier/contracts';
import { nativeTreeHasher } from '@croupier/crypto';
import { UsageError } from '@croupier/errors';
import { Frontier, openCheckpoint, sameHash, signCheckpoint } from '@croupier/fairness';
import { BulkInsert, Database, replacing, type Sql } from '@croupier/storage';
import { clock } from '@croupier/time';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { randomUUID } from 'node:crypto';
import { Repository } from 'typeorm';
import { packLines, splitHashes } from '../log/block-format.js';
import { LogHead, type StoredSubtree } from '../log/log.entities.js';
import { LogRepository } from '../log/log.repository.js';
import type { BlockBuilder } from './block-builder.js';
import type { LogEnd, Poll } from './follower.js';
import { LogKey } from './log-key.js';
import { StoredOpenRound } from './open-round.entity.js';
import type { OpenRound, OpenRoundChanges } from './sequencer.js';

const LEASE_MS = 3_000;
const FENCED = 'another auditor has taken over the log';

const subtrees = new BulkInsert<StoredSubtree>('audit.subtrees', {
  height: ['integer', ({ height }) => height],
  index: ['bigint', ({ index }) => index],
  hash: ['bytea', ({ hash }) => `\\x${Buffer.from(hash).toString('hex')}`],
});

const anchors = new BulkInsert<StoredAnchor>('audit.anchors', {
  logindex: ['bigint', ({ logindex }) => logindex],
  shard: ['integer', ({ shard }) => shard],
  origin: ['text', ({ origin }) => origin],
  size: ['bigint', ({ size }) => size],
  note: ['text', ({ note }) => note],
  key: ['text', ({ key }) => key],
});

const openRounds = new BulkInsert<[string, OpenRound]>(
  'audit.open_rounds',
  {
    round_id: ['uuid', ([roundId]) => roundId],
    player_id: ['text', ([, { playerId }]) => playerId],
    stage: ['text', ([, { stage }]) => stage],
  },
  replacing('round_id', ['stage']),
);

/** The one way to write the log. A lease is the id that the head names as its signer, and no other's append commits. */
@Injectable()
export class SignerRepository implements OnModuleInit {
  /** The largest checkpoint that this process has seen. It never signs a log that has gone back from it. */
  #largest = 0;
  /** Another signer's lease, and since when it has been seen unchanged, by the monotonic clock. */
  #watched = { renewals: -1, sinceMs: 0 };

  constructor(
    private readonly database: Database,
    private readonly log: LogRepository,
    private readonly logKey: LogKey,
    @InjectRepository(LogHead) private readonly heads: Repository<LogHead>,
    @InjectRepository(StoredOpenRound) private readonly storedRounds: Repository<StoredOpenRound>,
  ) {}

  async onModuleInit(): Promise<void> {
    this.#verified(await this.log.head());
  }

  /** A new lease, unless another signer's still runs. */
  async takeLease(): Promise<string | undefined> {
    const { signer, renewals } = await this.log.head();
    if (renewals !== this.#watched.renewals) this.#watched = { renewals, sinceMs: performance.now() };
    if (signer !== null && performance.now() - this.#watched.sinceMs < LEASE_MS) return undefined;
    const [taken] = await this.database.query<{ signer: string }>(
      'UPDATE audit.head SET signer = $1, renewals = renewals + 1 WHERE renewals = $2 RETURNING signer',
      [randomUUID(), renewals],
    );
    return taken?.signer;
  }

  async renew(lease: string): Promise<void> {
    await this.heads.increment({ signer: lease }, 'renewals', 1);
  }

  async release(lease: string): Promise<void> {
    await this.heads.update({ signer: lease }, { signer: null });
  }

  /** What a signer goes on from, once it has the lease. `open` is as it was when the log had `openRoundsSize` events. */
  async load(): Promise<{ end: LogEnd; open: [string, OpenRound][]; openRoundsSize: number }> {
    const head = await this.log.head();
    const open = (await this.storedRounds.find()).map(({ roundId, ...round }): [string, OpenRound] => [roundId, round]);
    return { end: this.#verified(head), open, openRoundsSize: head.openRoundsSize };
  }

  /** Whoever saw a lower number asked before this poll began, whatever any clock says. */
  async beginPoll(lease: string): Promise<Poll> {
    const [head] = await this.database.query<{ polls: number }>(
      'UPDATE audit.head SET polls = polls + 1 WHERE signer = $1 RETURNING polls',
      [lease],
    );
    if (!head) throw new Error(FENCED);
    return { number: head.polls, time: clock.now() };
  }

  /** `end` is the block's. An empty block only renews the checkpoint's time. */
  async append(lease: string, block: BlockBuilder, end: LogEnd, changes?: OpenRoundChanges): Promise<void> {
    const [{ start, lines, mentions }, { size, root, hashes }] = [block, end.frontier];
    const [key, frontier, completeAt] = [this.logKey.key.toString(), Buffer.concat(hashes), end.complete.time];
    const packed = lines.length > 0 && (await packLines(lines));
    await this.database.batch(async (sql) => {
      // Nothing is signed until the row is locked, so two checkpoints that disagree are never made, let alone shown.
      const held = await sql.query('SELECT FROM audit.head WHERE signer = $1 AND size = $2 FOR UPDATE', [lease, start]);
      if (held.length === 0) throw new Error(FENCED);
      const [note, signedAt] = [signCheckpoint({ size, root, completeAt }, this.logKey), clock.now()];
      await Promise.all([
        sql.query(
          'UPDATE audit.head SET size = $1, note = $2, frontier = $3, cursors = $4::text::json, key = $5, complete_poll = $6',
          [size, note, frontier, JSON.stringify(end.cursors), key, end.complete.number],
        ),
        packed &&
          sql.query(
            `WITH stepped_back AS (
               INSERT INTO audit.clock_steps SELECT size, signed_at, $9 FROM audit.blocks WHERE size = $2 AND signed_at > $9
             )
             INSERT INTO audit.blocks (size, start, complete_at, note, frontier, mentions, lines, key, signed_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
            [size, start, completeAt, note, frontier, [...mentions], packed, key, signedAt],
          ),
        subtrees.write(sql, block.subtrees),
        anchors.write(sql, block.anchors),
        changes && saveOpenRounds(sql, changes, size),
      ]);
    });
    this.#largest = size;
  }

  /** Whoever can write to the database must not get the auditor to build on a tree that it did not sign. */
  #verified({ size, note, frontier: joined, cursors, completePoll }: LogHead): LogEnd {
    const checkpoint = this.logKey.accepted.map((key) => openCheckpoint(note, key)).find(Boolean);
    if (!checkpoint) {
      throw new UsageError(
        'CROUPIER_SIGNING_KEY and CROUPIER_LOG_ORIGIN are not those that signed the stored log, or its checkpoint was changed',
      );
    }
    const frontier = new Frontier({ size, hashes: splitHashes(joined) }, nativeTreeHasher);
    if (checkpoint.size !== size || !sameHash(checkpoint.root, frontier.root)) {
      throw new UsageError('the stored log is not the one that its checkpoint signed: restore the schema "audit"');
    }
    if (size < this.#largest)
      throw new UsageError(`the stored log has gone back from ${this.#largest} events to ${size}`);
    this.#largest = size;
    return { frontier, cursors, complete: { number: completePoll, time: checkpoint.completeAt } };
  }
}

function saveOpenRounds(sql: Sql, { opened, closed }: OpenRoundChanges, size: number): Promise<unknown> {
  return Promise.all([
    openRounds.write(sql, opened),
    sql.query('DELETE FROM audit.open_rounds WHERE round_id = ANY($1::uuid[])', [closed]),
    sql.query('UPDATE audit.head SET open_rounds_size = $1', [size]),
  ]);
}
