/** The log's format, written again from docs/auditors/log-format.md with Node's crypto and none of the project's code. */
import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto';

const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

const split = (size) => 2 ** Math.ceil(Math.log2(size) - 1);

/** MTH, PATH and PROOF of RFC 9162, as it words them. */
export function rootOf(lines) {
  if (lines.length < 2) return lines.length === 0 ? sha256() : sha256(Buffer.of(0), lines[0]);
  const k = split(lines.length);
  return sha256(Buffer.of(1), rootOf(lines.slice(0, k)), rootOf(lines.slice(k)));
}

export function pathOf(m, lines) {
  if (lines.length === 1) return [];
  const k = split(lines.length);
  const [left, right] = [lines.slice(0, k), lines.slice(k)];
  return m < k ? [...pathOf(m, left), rootOf(right)] : [...pathOf(m - k, right), rootOf(left)];
}

export function proofOf(m, lines, whole = true) {
  if (m === lines.length) return whole ? [] : [rootOf(lines)];
  const k = split(lines.length);
  const [left, right] = [lines.slice(0, k), lines.slice(k)];
  return m <= k ? [...proofOf(m, left, whole), rootOf(right)] : [...proofOf(m - k, right, false), rootOf(left)];
}

export const base64 = (hashes) => hashes.map((hash) => Buffer.from(hash).toString('base64'));

function frontierOf(lines) {
  const k = 2 ** Math.floor(Math.log2(lines.length));
  return lines.length === 0 ? [] : [rootOf(lines.slice(0, k)), ...frontierOf(lines.slice(k))];
}

/** A server that will sign anything. */
export class Signer {
  key: string;
  #secret;
  #id: Buffer;

  constructor(
    private secretHex = '11'.repeat(32),
    public name = 'casino.example/log',
  ) {
    const der = Buffer.from(`302e020100300506032b657004220420${secretHex}`, 'hex');
    this.#secret = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    const typed = Buffer.concat([
      Buffer.of(1),
      Buffer.from(createPublicKey(this.#secret).export({ format: 'jwk' }).x, 'base64url'),
    ]);
    this.#id = sha256(`${name}\n`, typed).subarray(0, 4);
    this.key = `${name}+${this.#id.toString('hex')}+${typed.toString('base64')}`;
  }

  /** The same secret, under another origin. */
  named(name) {
    return new Signer(this.secretHex, name);
  }

  note(
    lines,
    completeAt = lines
      .flatMap((line) => JSON.parse(line).time ?? [])
      .sort()
      .at(-1),
  ) {
    return this.treeHead(lines, `complete ${completeAt}\n`);
  }

  /** With no extension, it is the note that witnesses are sent. */
  treeHead(lines, extension = '') {
    const text = `${this.name}\n${lines.length}\n${rootOf(lines).toString('base64')}\n${extension}`;
    return `${text}\n— ${this.name} ${Buffer.concat([this.#id, sign(null, Buffer.from(text), this.#secret)]).toString('base64')}\n`;
  }

  /** The lines of an export of these events, or of those from `from` on, with a checkpoint after each `every`. */
  segment(events, { from = 0, every = Infinity, completeAt = undefined } = {}) {
    const lines = linesOf(events);
    const signed = (size) => ({ note: this.note(lines.slice(0, size), completeAt), key: this.key });
    const frontier = (size) => base64(frontierOf(lines.slice(0, size)));
    const checkpoint = (size) =>
      JSON.stringify({ type: 'croupier.checkpoint.v1', ...signed(size), frontier: frontier(size) });
    return [
      JSON.stringify({
        type: 'croupier.checkpoint.opening.v1',
        ...signed(lines.length),
        from,
        frontier: frontier(from),
      }),
      ...lines.flatMap((line, i) => (i < from ? [] : i > from && i % every === 0 ? [checkpoint(i), line] : line)),
      checkpoint(lines.length),
    ];
  }

  receipt(events, roundId) {
    const lines = linesOf(events);
    const hash = events.find(({ type, data }) => type.includes('nonce') && data.roundId === roundId)?.data
      .serverSeedHash;
    const table = events.find(({ type, data }) => type.includes('seat.taken') && data.roundId === roundId)?.subject;
    const chain = events.find(({ subject, type }) => subject === table && type.includes('table.opened'))?.data.chain;
    const isWanted = ({ subject, type, data }) =>
      (!/funds\.|debit\./.test(type) && (subject === roundId || data?.roundId === roundId)) ||
      (/\.(seed|pair)\./.test(type) && data.serverSeedHash === hash) ||
      (/\.table\./.test(type) && subject === table) ||
      (/chain\.(created|salted)/.test(type) && data.chain === chain);
    const proved = events.flatMap((event, index) =>
      isWanted(event) ? { index, line: lines[index], proof: base64(pathOf(index, lines)) } : [],
    );
    return {
      type: 'croupier.receipt.v1',
      roundId,
      checkpoint: { note: this.note(lines), key: this.key },
      events: proved,
    };
  }
}

/**
 * A house of several shards. `anchor` and `write` add to the first shard's log in turn, and `logs` has each other
 * shard's events, which a test may change between two anchors.
 */
export class ShardedLog {
  /** The first shard's events, and its anchors. */
  top = [];
  logs: Record<number, object[]> = {};
  signers: Record<number, Signer> = {};

  constructor(readonly signer = new Signer()) {}

  signerOf(shard) {
    return (this.signers[shard] ??= this.signer.named(`${this.signer.name}/shard-${shard}`));
  }

  write(shard, events) {
    (shard === 1 ? this.top : (this.logs[shard] ??= [])).push(...events);
    return this;
  }

  anchor(shard, completeAt = undefined) {
    const signer = this.signerOf(shard);
    const note = signer.note(linesOf(this.logs[shard] ?? []), completeAt);
    this.top.push({ type: 'croupier.anchor.v1', shard, note, key: signer.key });
    return this;
  }

  /** The shard keeps its first `size` events, and goes on under a new origin. */
  restore(shard, size) {
    this.logs[shard].length = size;
    this.signers[shard] = this.signer.named(`${this.signerOf(shard).name}~after-${size}-0123abcd`);
    return this;
  }

  /** How many events of an anchor its shard still has. */
  #kept({ shard, note }) {
    const [origin, size] = note.split('\n');
    const since = this.signerOf(shard).name.slice(origin.length);
    return Math.min(Number(size), ...[...since.matchAll(/~after-(\d+)/g)].map(([, kept]) => Number(kept)));
  }

  segment({ from = 0, to = this.top.length, completeAt = undefined } = {}) {
    const top = this.top.slice(0, to);
    const [opening, ...rest] = this.signer.segment(top, { from, completeAt });
    const anchors = top.filter(({ shard }) => shard);
    const numbers = [...new Set<number>(anchors.map(({ shard }) => shard))].sort((a, b) => a - b);
    const next = {};
    const shards = numbers.map((shard) => {
      const [lines, signer] = [linesOf(this.logs[shard] ?? []), this.signerOf(shard)];
      const earlier = top.slice(0, from).findLast((leaf) => leaf.shard === shard);
      next[shard] = earlier ? this.#kept(earlier) : 0;
      const restored = signer.name.includes('~') ? { note: signer.note(lines), key: signer.key } : undefined;
      return { shard, from: next[shard], frontier: base64(frontierOf(lines.slice(0, next[shard]))), restored };
    });
    const switchTo = (shard) => JSON.stringify({ type: 'croupier.shard.v1', shard });
    const body = rest.flatMap((line) => {
      const leaf = JSON.parse(line);
      if (leaf.type !== 'croupier.anchor.v1') return line;
      const theirs = linesOf(this.logs[leaf.shard] ?? []).slice(next[leaf.shard], this.#kept(leaf));
      next[leaf.shard] += theirs.length;
      return theirs.length > 0 ? [switchTo(leaf.shard), ...theirs, switchTo(1), line] : line;
    });
    return [JSON.stringify({ ...JSON.parse(opening), shards }), ...body];
  }

  /** For a round of a shard after the first, whose last anchor must cover all its events. */
  receipt(shard, roundId) {
    const index = this.top.findLastIndex((leaf) => leaf.shard === shard);
    const lines = linesOf(this.top);
    const own = this.signerOf(shard).receipt(this.logs[shard], roundId).events;
    const top = this.signer.receipt(this.top, roundId);
    const anchor = { index, line: lines[index], proof: base64(pathOf(index, lines)) };
    return { ...top, anchor, events: [...own.map((event) => ({ ...event, shard })), ...top.events] };
  }
}

export function linesOf(events) {
  return events.map((event, logindex) => JSON.stringify(Object.assign({ logindex }, event, { logindex })));
}

export function eventsIn(text) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter((line) => 'specversion' in line);
}

/** A witness that will cosign anything. */
export class Witness {
  key: string;
  #secret;
  #id: Buffer;

  constructor(public name) {
    const der = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), sha256(name)]);
    this.#secret = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    const { x } = createPublicKey(this.#secret).export({ format: 'jwk' });
    const typed = Buffer.concat([Buffer.of(4), Buffer.from(x, 'base64url')]);
    this.#id = sha256(`${name}\n`, typed).subarray(0, 4);
    this.key = `${name}+${this.#id.toString('hex')}+${typed.toString('base64')}`;
  }

  /** The line to add to the note. */
  cosign(note, seconds) {
    const text = note.slice(0, note.lastIndexOf('\n\n') + 1);
    const time = Buffer.from(seconds.toString(16).padStart(16, '0'), 'hex');
    const signature = sign(null, Buffer.from(`cosignature/v1\ntime ${seconds}\n${text}`), this.#secret);
    return `— ${this.name} ${Buffer.concat([this.#id, time, signature]).toString('base64')}\n`;
  }
}
