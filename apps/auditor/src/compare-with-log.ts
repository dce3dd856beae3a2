import { type CloudEvent, isAnchorLine, placeOf, toLogLine } from '@croupier/contracts';
import { nativeTreeHasher } from '@croupier/crypto';
import { firstOriginOf, Frontier, keyFor, NoteKey, openCheckpoint, readCheckpoint, sameHash } from '@croupier/fairness';
import type { Database, Difference, EventStore } from '@croupier/storage';
import { unpackLines } from './log/block-format.js';
import type { LogHead } from './log/log.entities.js';
import { readBlocks } from './log/log.repository.js';

/**
 * Holds the services' event tables against the signed log, and the log's lines against its checkpoints. Without
 * `key`, the signature is not checked, and so a log that was rewritten with the tables would pass.
 */
export async function* compareWithLog(
  auditDatabase: Database,
  sources: readonly { store: EventStore; database: Database }[],
  key?: NoteKey,
): AsyncGenerator<Difference> {
  const [head] = await auditDatabase.query<Pick<LogHead, 'size' | 'note' | 'cursors'>>(
    'SELECT size, note, cursors FROM audit.head',
  );
  if (!head) {
    // An auditor that has never run has no head, but then it has no key and no blocks either.
    if (key || (await auditDatabase.query('SELECT FROM audit.blocks LIMIT 1')).length > 0)
      yield {
        table: 'audit.head',
        row: 'the checkpoint',
        fault: 'it is missing, so no event can be held against the log',
      };
    return;
  }
  const tree = new Frontier(undefined, nativeTreeHasher);
  const logged = new Map<EventStore, number>();

  for await (const { lines: packed, note, start, size } of readBlocks(auditDatabase, 0, head.size)) {
    const lines = await unpackLines(packed).catch(() => []);
    for (const line of lines) tree.add(nativeTreeHasher.leaf(line));
    if (tree.size !== size || !isOf(tree, readCheckpoint(note))) {
      yield {
        table: 'audit.blocks',
        row: `events ${start} to ${size - 1}`,
        fault: 'they are not those that their checkpoint signed',
      };
      return;
    }
    const events = lines.flatMap((line) => (isAnchorLine(line) ? [] : { line, event: JSON.parse(line) as CloudEvent }));
    for (const { store, database } of sources) {
      const own = events.filter(({ event }) => event.source === `/croupier/${store.source}`);
      logged.set(store, (logged.get(store) ?? 0) + own.length);
      yield* compareEvents(database, store, own);
    }
  }
  const claimed = readCheckpoint(head.note);
  if (!isOf(tree, key && claimed ? openCheckpoint(head.note, signerOf(claimed, key)) : claimed)) {
    yield {
      table: 'audit.head',
      row: 'the checkpoint',
      fault: `it is not ${key ? "this key's checkpoint" : 'that'} of the stored log`,
    };
  }
  for (const { store, database } of sources) {
    const extra =
      (await store.countUpTo(database, head.cursors[store.source]?.position ?? 0)) - (logged.get(store) ?? 0);
    if (extra > 0)
      yield {
        table: `${store.schema}.events`,
        row: `${extra} events`,
        fault: 'they stand among logged events, but are not in the log',
      };
  }
}

/** The key that auditors are given is the first shard's. Another shard signs with it under an origin of its own. */
function signerOf(claimed: { origin: string; size: number }, key: NoteKey): NoteKey {
  const isOfShard =
    /\/shard-\d+$/.test(firstOriginOf(claimed.origin)) && firstOriginOf(claimed.origin) !== firstOriginOf(key.name);
  return keyFor(claimed, key) ?? (isOfShard ? new NoteKey(claimed.origin, key.publicKey) : key);
}

function isOf(tree: Frontier, checkpoint: { size: number; root: Uint8Array } | undefined): boolean {
  return checkpoint?.size === tree.size && sameHash(checkpoint.root, tree.root);
}

async function* compareEvents(
  database: Database,
  store: EventStore,
  logged: { line: string; event: CloudEvent }[],
): AsyncGenerator<Difference> {
  const stored = new Map(
    (
      await store.byIds(
        database,
        logged.map(({ event }) => event),
      )
    ).map((event) => [event.id, event]),
  );
  for (const {
    line,
    event: { id },
  } of logged) {
    const { logindex = 0, key = '' } = placeOf(line) ?? {};
    const event = stored.get(id);
    if (event && toLogLine(event, logindex, key) === line) continue;
    const fault = event
      ? `it differs from event ${logindex} of the log`
      : `it is missing, but is event ${logindex} of the log`;
    yield { table: `${store.schema}.events`, row: id, fault };
  }
}
