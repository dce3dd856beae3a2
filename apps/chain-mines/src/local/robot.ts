import { type Game, minesCall, type MinesCall, type MinesReader, type Signer, transact } from '@croupier/onchain';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatEther, parseEther } from 'viem';

const STAKE = parseEther('0.01');
const POLL_MS = 50;
const MAX_POLLS = 2_400;

/** A player who, like any other, cannot see the board. */
export class Robot {
  constructor(
    private readonly signer: Signer,
    private readonly contract: MinesReader,
    private readonly say: (line: string) => void,
  ) {}

  /** Opens cells from the first, cashes out after `picks` of them, and waits for the secret. */
  async play(mines: number, picks: number): Promise<Game> {
    await this.#send({ functionName: 'start', args: [mines], value: STAKE });
    const id = await this.contract.read.lastGameOf([this.signer.account.address]);
    this.say(`Game ${id}: ${formatEther(STAKE)} ETH on a board with ${mines} mines`);
    let game = await this.#until(id, 'the word', ({ status }) => status === 'active');
    for (let cell = 0; cell < picks && game.ending === null; cell++) {
      await this.#send({ functionName: 'pick', args: [id, cell] });
      game = await this.#until(id, "the house's answer", ({ pending }) => pending === null);
      this.say(`  cell ${cell}: ${game.exploded === null ? 'safe' : 'a mine'}`);
    }
    if (game.ending === null) await this.#send({ functionName: 'cashOut', args: [id] });
    game = await this.#until(id, 'the secret', ({ secret }) => secret !== null);
    this.say(`  ${game.status}, and paid ${formatEther(game.payout)} ETH`);
    return game;
  }

  #send(call: MinesCall): Promise<unknown> {
    return transact(this.signer, minesCall(this.contract.address, call));
  }

  async #until(id: bigint, what: string, hasCome: (game: Game) => boolean): Promise<Game> {
    for (let polls = 0; polls < MAX_POLLS; polls++) {
      const game = await this.contract.game(id);
      if (game && hasCome(game)) return game;
      await sleep(POLL_MS);
    }
    throw new Error(`game ${id} gave up waiting for ${what}`);
  }
}
