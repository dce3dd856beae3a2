import type { Outcome, WalletLink } from '@croupier/brand-wallet';
import { brandOf, type CallResult } from '@croupier/contracts';
import { messageOf } from '@croupier/errors';
import { Batcher, Bus, type Outgoing, send } from '@croupier/messaging';
import { decimalsOf } from '@croupier/money';
import { counter, log } from '@croupier/telemetry';
import { pause } from '@croupier/time';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { setMaxListeners } from 'node:events';
import type { HeldAnswer, StoredCall } from './call.js';
import { CallsRepository, type Failure, isClose } from './calls.repository.js';
import { WALLET_DOWN } from './debit.js';

/** The waits between a debit's four attempts. None begins after the deadline. */
const DEBIT = { waitsMs: [100, 400, 1_500], deadlineMs: 20_000 };

/** How long a player's answer waits for the wallet to take the win. */
const HOLD_MS = 2_000;

/** A call that is cut short by a stop is sent again by whoever runs next. */
const DRAIN_MS = 2_000;

const attempts = counter('wallet_attempts', "Attempts to call a brand's wallet", ['brand', 'kind', 'outcome']);

/**
 * Sends calls to the brands' wallets, after their batch has committed and with nothing waiting for it. A result that changes
 * the ledger goes back through the inbox. Whatever is lost on the way, the call's row stays, and it is sent again.
 */
@Injectable()
export class WalletCaller implements OnModuleDestroy {
  readonly #running = new Map<string, Promise<void>>();
  readonly #stopping = new AbortController();
  readonly #failed = new Batcher<Failure>((failed) => this.repository.putOff(failed));
  readonly #closed = new Batcher<string>((ids) => this.repository.remove(ids));

  constructor(
    private readonly bus: Bus,
    private readonly repository: CallsRepository,
  ) {
    setMaxListeners(0, this.#stopping.signal);
  }

  start(wallet: WalletLink, call: StoredCall, answer?: HeldAnswer): void {
    const { id } = call.request;
    if (this.#running.has(id) || this.#stopping.signal.aborted) return;
    const running = call.command ? this.#debit(wallet, call) : this.#pay(wallet, call, answer);
    this.#running.set(
      id,
      running.catch((error: unknown) => this.#complain(id, error)).finally(() => this.#running.delete(id)),
    );
  }

  async onModuleDestroy(): Promise<void> {
    this.#stopping.abort();
    const drained = new AbortController();
    await Promise.race([Promise.all(this.#running.values()), pause(DRAIN_MS, drained.signal)]);
    drained.abort();
  }

  async #debit(wallet: WalletLink, call: StoredCall): Promise<void> {
    const deadlineMs = performance.now() + DEBIT.deadlineMs;
    let outcome = await this.#attempt(wallet, call);
    const mayHaveActed = outcome.outcome === 'unknown';
    for (const waitMs of DEBIT.waitsMs) {
      if (outcome.outcome !== 'unknown' || outcome.isFinal || performance.now() + waitMs > deadlineMs) break;
      await pause(waitMs, this.#stopping.signal);
      if (this.#stopping.signal.aborted) return;
      outcome = await this.#attempt(wallet, call);
    }
    await this.bus.publish([ended(call, resultOf(outcome, mayHaveActed))]);
  }

  async #pay(wallet: WalletLink, call: StoredCall, held?: HeldAnswer): Promise<void> {
    const { id } = call.request;
    let answer = held;
    const release = (walletBalance?: string) => {
      const messages = answer?.(walletBalance) ?? [];
      answer = undefined;
      return messages;
    };
    const giveUp = () => void this.bus.publish(release()).catch((error: unknown) => this.#complain(id, error));
    const timer = held && setTimeout(giveUp, HOLD_MS);
    const outcome = await this.#attempt(wallet, call);
    clearTimeout(timer);
    if (outcome.outcome === 'confirmed') {
      if (isClose(call) && !answer) return this.#closed.add([id]);
      return this.bus.publish([ended(call, outcome), ...release(outcome.walletBalance)]);
    }
    if (answer) giveUp();
    const isRefused = outcome.outcome === 'refused' || outcome.isFinal === true;
    const cause = outcome.outcome === 'refused' ? outcome.problem.detail : outcome.cause;
    if (isRefused) log.error({ brand: brandOf(call.playerId), call: id, cause }, "a brand's wallet refused a call");
    await this.#failed.add([{ id, cause, isRefused }]);
  }

  /** A protocol that totals free rounds is sent none of them, and is only asked for the balance. */
  async #attempt(wallet: WalletLink, { playerId, request, freeRoundsId }: StoredCall): Promise<Outcome> {
    const onlyAsks = request.kind === 'debit' && freeRoundsId !== undefined && wallet.totalsFreeRounds;
    const outcome = await (onlyAsks ? wallet.balance(request, decimalsOf(request.amount)) : wallet.send(request));
    attempts.inc({ brand: brandOf(playerId), kind: request.kind, outcome: outcome.outcome });
    return outcome;
  }

  #complain(call: string, error: unknown): void {
    if (!this.#stopping.signal.aborted) log.warn({ call, cause: messageOf(error) }, "a call's result was not recorded");
  }
}

/** An attempt that got no answer may still be applied, whatever a later one was told. */
function resultOf(outcome: Outcome, mayHaveActed: boolean): CallResult {
  if (outcome.outcome === 'confirmed') return outcome;
  if (outcome.outcome === 'refused') return mayHaveActed ? { ...outcome, outcome: 'unknown' } : outcome;
  const detail = `the brand's wallet did not confirm the stake, so it is being rolled back: ${outcome.cause}`;
  return { outcome: 'unknown', problem: { code: outcome.isFinal ? 'wallet_refused' : WALLET_DOWN.code, detail } };
}

function ended({ playerId, request, freeRoundsId }: StoredCall, result: CallResult): Outgoing {
  const roundId = 'roundId' in request ? request.roundId : undefined;
  return send('wallet', { type: 'call-ended.v1', playerId, callId: request.id, roundId, freeRoundsId, result });
}
