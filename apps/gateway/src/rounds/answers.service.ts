import {
  type AnswerStatement,
  type Certificate,
  PROBLEMS,
  Refusal,
  type Round,
  type Signed,
  type SignedAnswer,
} from '@croupier/contracts';
import { nativeSigner } from '@croupier/crypto';
import { Settings } from '@croupier/settings';
import { StatementSigner, summaryOf } from '@croupier/statements';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { hkdfSync } from 'node:crypto';
import { BackEnd } from '../back-end/back-end.service.js';

const KEY_BYTES = 32;
/** The log's key may have been rotated meanwhile. */
const CERTIFICATE_MS = 60_000;

/** Signs the answers to signed bets and moves, so that a player can hold the house to them. */
@Injectable()
export class Answers implements OnApplicationBootstrap {
  readonly #signer: StatementSigner;
  #certificate?: Certificate;
  #asksAgainAtMs = 0;

  /** The key follows from the token key, so all gateways have the same one and there is no other to keep. */
  constructor(
    settings: Settings,
    private readonly backEnd: BackEnd,
  ) {
    const tokenKey = Buffer.from(settings.get('CROUPIER_TOKEN_KEY')[0], 'hex');
    const secretKey = new Uint8Array(hkdfSync('sha256', tokenKey, '', 'croupier answer key', KEY_BYTES));
    this.#signer = new StatementSigner(secretKey, nativeSigner(secretKey));
  }

  onApplicationBootstrap(): void {
    this.#askForCertificate();
  }

  /** Only a final answer is signed: after any other, the request may still take effect. `ownWallet` says whose balance it has. */
  async to({ signature: request }: Signed, ownWallet: boolean, work: () => Promise<Round>): Promise<Round> {
    this.#askForCertificate();
    try {
      const round = await work();
      return {
        ...round,
        answer: this.#sign({ request, round: { ...summaryOf(round), ...(ownWallet && { ownWallet }) } }),
      };
    } catch (error) {
      if (!(error instanceof Refusal) || PROBLEMS[error.problem.code][0] >= 500) throw error;
      throw new Refusal({ ...error.problem, answer: this.#sign({ request, refusal: error.problem.code }) });
    }
  }

  #sign(said: Omit<AnswerStatement, 'type' | 'key'>): SignedAnswer {
    const signed = this.#signer.sign<AnswerStatement>({ type: 'croupier.answer.v1', ...said });
    return { ...signed, certificate: this.#certificate };
  }

  /** No bet waits for the auditor. If it is down, the next signed request asks again. */
  #askForCertificate(): void {
    if (performance.now() < this.#asksAgainAtMs) return;
    this.#asksAgainAtMs = performance.now() + CERTIFICATE_MS;
    this.backEnd.query('auditor', 'certificate', { answerKey: this.#signer.key }).then(
      (certificate) => (this.#certificate = certificate),
      () => (this.#asksAgainAtMs = 0),
    );
  }
}
