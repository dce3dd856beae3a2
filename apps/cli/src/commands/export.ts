import { ExportCompleted, ProblemDocument } from '@croupier/contracts';
import { messageOf, TransientError, UsageError, withFileSettings } from '@croupier/platform';
import { type FileHandle, lstat, open, rename, rm } from 'node:fs/promises';
import { inert } from '../terminal.js';

export interface ExportOptions {
  url: string;
  out: string;
}

/** Far longer than the closing line. */
const TAIL_BYTES = 1_024;

/** The file gets its name only once it is whole, so a failed export never passes for a short one or spoils an old one. */
export async function exportLog({ url, out }: ExportOptions): Promise<void> {
  if ((await lstat(out).catch(() => undefined))?.isFile() === false)
    throw new UsageError(`--out: ${out} is not a plain file`);
  const log = await request(url);
  const draft = `${out}.${process.pid}.partial`;
  try {
    const file = await open(draft, 'w', 0o600);
    const events = await save(log, file).finally(() => file.close());
    await rename(draft, out);
    console.error(`Wrote ${events} events to ${out}`);
  } catch (error) {
    await rm(draft, { force: true });
    throw new TransientError(`${out} was not written: ${messageOf(error)}`);
  }
}

async function request(base: string): Promise<AsyncIterable<Uint8Array>> {
  const key = withFileSettings(process.env).CROUPIER_OPERATOR_KEY;
  if (!key || !/^[\x21-\x7e]+$/.test(key))
    throw new UsageError('CROUPIER_OPERATOR_KEY must be set to the operator key');
  if (!/^https?:\/\//.test(base) || !URL.canParse(base)) throw new UsageError('--url: must be an http or https URL');

  const url = `${base.replace(/\/+$/, '')}/v1/audit/export`;
  const response = await fetch(url, { headers: { authorization: `Bearer ${key}` } }).catch((error: unknown) => {
    throw new TransientError(`${base} cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
  });
  if (response.ok && response.body) return response.body as AsyncIterable<Uint8Array>;
  const problem = ProblemDocument.safeParse(await response.json().catch(() => undefined)).data;
  throw new UsageError(inert(`${url} answered ${response.status}${problem ? `: ${problem.detail}` : ''}`));
}

/** Gives the number of events that the log's closing line states. */
async function save(log: AsyncIterable<Uint8Array>, file: FileHandle): Promise<number> {
  let tail = Buffer.alloc(0);
  for await (const chunk of log) {
    await file.appendFile(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
  }
  await file.sync();
  try {
    return ExportCompleted.parse(JSON.parse(tail.toString().trimEnd().split('\n').at(-1) ?? '')).data.events;
  } catch {
    throw new Error('the answer does not end as an export does');
  }
}
