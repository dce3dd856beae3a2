import { explainFailure, type Game, type MinesCall, MinesReader, type Signer, type Terms } from '@croupier/onchain';
import { log, repeat, Sealer, type Stop, UsageError } from '@croupier/platform';
import { join } from 'node:path';
import { type Address, type Hex, isAddressEqual, parseGwei } from 'viem';
import { getBlock, getCode } from 'viem/actions';
import { dutyOf } from './duty.js';
import { Secrets } from './secrets.js';
import { type Head, Sender } from './sender.js';
import { Stock } from './stock.js';
import { Watchlist } from './watchlist.js';

const MAX_GAME_CALLS_A_STEP = 50;

export const DEFAULT_HOUSE = { stock: 16, maxFeePerGas: parseGwei('500') };

export interface HouseSettings {
  readonly contract: Address;
  readonly dataDir: string;
  /** The first seals, and any of them opens. */
  readonly sealingKeys: readonly [string, ...string[]];
  /** How many commitments to keep ready. It bounds the games that can start while the house is down. */
  readonly stock: number;
  readonly maxFeePerGas: bigint;
}

/** The house's service. Each step works out afresh what is owed, so a restart or a reorganisation needs no code. */
export class House {
  readonly #secrets: Secrets;
  readonly #watchlist: Watchlist;
  readonly #stock: Stock;
  readonly #sender: Sender;
  readonly #reportedLost = new Set<bigint>();
  #isDeploymentFinal = false;

  static async open(signer: Signer, settings: HouseSettings): Promise<House> {
    const contract = new MinesReader(signer, settings.contract);
    const { read } = contract;
    const [house, terms, gameCount] = await Promise.all([read.house(), read.terms(), read.gameCount()]);
    if (!isAddressEqual(house, signer.account.address))
      throw new UsageError(`CHAIN_HOUSE_KEY is the key of ${signer.account.address}, but the house is ${house}`);
    return new House(signer, contract, terms, gameCount, settings);
  }

  private constructor(
    private readonly signer: Signer,
    private readonly contract: MinesReader,
    private readonly terms: Terms,
    gameCount: bigint,
    settings: HouseSettings,
  ) {
    const deployment = `${signer.chain.id}-${contract.address.toLowerCase()}`;
    const folder = join(settings.dataDir, deployment);
    this.#secrets = new Secrets(join(folder, 'secrets'), new Sealer(settings.sealingKeys), deployment);
    this.#secrets.checkKeys();
    this.#watchlist = new Watchlist(contract, join(folder, 'bookmark'), gameCount);
    this.#stock = new Stock(contract, this.#secrets, settings.stock);
    this.#sender = new Sender(signer, contract.address, settings.maxFeePerGas);
  }

  run(restMs: number): Stop {
    return repeat("the house's step", restMs, () =>
      this.step().catch((error: unknown) => Promise.reject(new Error(explainFailure(error)))),
    );
  }

  async step(): Promise<void> {
    // In this order, so that the latest block is never the older of the two.
    const final = await getBlock(this.signer, { blockTag: 'finalized' });
    const latest = await getBlock(this.signer, { blockTag: 'latest' });
    const owed = await this.#owedToGames(final, latest);

    // The house cannot answer while nothing is finalised, and each game that it then took on could cost the maximum.
    const lagSeconds = Number(latest.timestamp - final.timestamp);
    const isLagging = lagSeconds > this.terms.answerSeconds / 2;
    if (isLagging) log.error({ lagSeconds }, 'finality is far behind, so no more commitments are made');
    const restock = await this.#stock.duty(latest.number, !isLagging && owed.length <= MAX_GAME_CALLS_A_STEP);

    await this.#sender.send([...owed.slice(0, MAX_GAME_CALLS_A_STEP), ...(restock ? [restock] : [])], latest);
  }

  /** Answers first, the most urgent at their head: nothing else costs money by being late. */
  async #owedToGames(finalBlock: Head, head: Head): Promise<MinesCall[]> {
    const { address } = this.contract;
    this.#isDeploymentFinal ||= !!(await getCode(this.signer, { address, blockNumber: finalBlock.number }));
    if (!this.#isDeploymentFinal) return [];

    const answers: { call: MinesCall; deadline: bigint }[] = [];
    const chores: MinesCall[] = [];
    for await (const { final, latest } of this.#watchlist.read(finalBlock.number, head.number)) {
      const secret = final.secret ?? this.#secretOf(final);
      if (final.secret !== null) this.#secrets.forget(final.commitment);
      if (final.secret !== null || (final.ending !== null && secret === undefined)) this.#watchlist.drop(final.id);

      const call = dutyOf({ final, latest, secret, now: head.timestamp, cells: this.terms.size ** 2 });
      if (call?.functionName.startsWith('answer')) answers.push({ call, deadline: latest.deadline });
      else if (call) chores.push(call);
    }
    return [...answers.sort((a, b) => Number(a.deadline - b.deadline)).map(({ call }) => call), ...chores];
  }

  #secretOf({ id, commitment }: Game): Hex | undefined {
    const opened = this.#secrets.open(commitment);
    if ('secret' in opened) return opened.secret;
    if (!this.#reportedLost.has(id))
      log.error({ game: String(id), cause: opened.fault }, "a game's secret is lost: restore it from a backup");
    this.#reportedLost.add(id);
    return undefined;
  }
}
