import type { OnchainRecord } from '@croupier/audit';
import { type Address, type Client, formatUnits, getContract, type GetContractReturnType } from 'viem';
import { getChainId } from 'viem/actions';
import { MINES_ABI } from './abi.js';
import { type Game, toGame } from './game.js';

/** Reads one deployment, at the latest block unless another is named. */
export class MinesReader {
  readonly read: GetContractReturnType<typeof MINES_ABI, { public: Client }>['read'];

  constructor(
    private readonly client: Client,
    readonly address: Address,
  ) {
    this.read = getContract({ abi: MINES_ABI, address, client: { public: client } }).read;
  }

  /** Those that exist. */
  async games(ids: readonly bigint[], blockNumber?: bigint): Promise<Game[]> {
    const stored = await this.read.games([ids], { blockNumber });
    return ids.flatMap((id, i) => (stored[i] && toGame(id, stored[i])) ?? []);
  }

  async game(id: bigint, blockNumber?: bigint): Promise<Game | undefined> {
    return (await this.games([id], blockNumber))[0];
  }

  /** All that `croupier verify --onchain` needs. */
  async record(game: Game): Promise<OnchainRecord> {
    const [chainId, { size, houseEdgePpm, winCapBps }] = await Promise.all([
      getChainId(this.client),
      this.read.terms(),
    ]);
    const { player, mines, status, ending, opened, exploded, commitment, secret } = game;
    return {
      ...{ chainId, contract: this.address, gameId: String(game.id), player },
      ...{ size, houseEdge: formatUnits(BigInt(houseEdgePpm), 6), winCapBps, mines, stake: String(game.stake) },
      ...{ status, ending, opened, exploded, payout: String(game.payout) },
      ...{ commitment, word: game.word?.toString() ?? null, secret },
    };
  }
}
