/** The test vectors of docs/auditors/vectors.md, as the project's own code makes them. */
import {
  bytesToHex,
  commitmentOf,
  consistencyRanges,
  Frontier,
  hexToBytes,
  inclusionRanges,
  linkBytes,
  NoteSigner,
  signCheckpoint,
  signTreeHead,
  streamBytes,
  toBase64,
  treeHasher,
  walk,
} from '@croupier/fairness';
import {
  currentMaths,
  customSlot,
  gamesByRules,
  isSlot,
  playThrough,
  pointOf,
  rulesOf,
  sharedGameOf,
} from '@croupier/games';
import { readFileSync } from 'node:fs';
import { prizeOf } from '../../libs/rounds/src/prize.js';
import { Dealer, termsFor } from './dealer.js';
import { LANTERNS } from './slots.js';

const serverSeed = commitmentOf('croupier test vectors');
const clientSeed = 'caña 🎲';
/** The first nonce at which `uniform` passes over the word of a dice roll. */
const SKIPPING_NONCE = 392_110;
const MAX_NONCES = 3_000;

export function makeVectors() {
  const games = [...gamesByRules.values(), customSlot(LANTERNS).game];
  return [...logVectors(), ...streamVectors(), ...games.flatMap(gameVectors), ...edgeVectors(), ...tableVectors()];
}

function* logVectors() {
  const lines = readFileSync('test/fixtures/export-v1.jsonl', 'utf8').split('\n').slice(1, 7);
  // A brand's player, whose key has an escape in it, and whose name is not ASCII.
  lines.push(lines[0].replace('"logindex":0', '"logindex":6').replaceAll('"ann', String.raw`"aurora\u001fzoë`));
  const hashes = lines.map(treeHasher.leaf);
  const treeOf = (from, to) => {
    const tree = new Frontier();
    for (const hash of hashes.slice(from, to)) tree.add(hash);
    return tree;
  };
  const rootsOf = (ranges) => ranges.map(([from, to]) => toBase64(treeOf(from, to).root));
  const { length: size } = lines;

  for (const [index, line] of lines.entries())
    yield { kind: 'leaf', name: `leaf ${index}`, index, line, hash: toBase64(hashes[index]) };
  for (let leaves = 0; leaves <= size; leaves++) {
    const { root, hashes: frontier } = treeOf(0, leaves);
    yield {
      kind: 'tree',
      name: `tree ${leaves}`,
      size: leaves,
      root: toBase64(root),
      frontier: frontier.map(toBase64),
    };
  }
  for (let index = 0; index < size; index++)
    yield { kind: 'inclusion', name: `inclusion ${index}`, index, size, hashes: rootsOf(inclusionRanges(index, size)) };
  for (let from = 1; from <= size; from++) {
    const proof = rootsOf(consistencyRanges(from, size));
    yield { kind: 'consistency', name: `consistency ${from}`, from, to: size, hashes: proof };
  }

  const [secretKey, origin] = [commitmentOf('croupier test key'), 'casino.example/log'];
  const signer = new NoteSigner(hexToBytes(secretKey), origin);
  const head = { size, root: treeOf(0, size).root, completeAt: '2026-12-25T04:19:05.914Z' };
  yield {
    ...{ kind: 'checkpoint', name: 'checkpoint', secretKey, origin, size, completeAt: head.completeAt },
    ...{ key: signer.key.toString(), note: signCheckpoint(head, signer), witnessNote: signTreeHead(head, signer) },
  };
}

function streamVectors() {
  return [0, 1, 1_000_000].map((nonce) => ({
    ...{ kind: 'stream', name: `stream ${nonce}`, serverSeed, clientSeed, nonce },
    serverSeedHash: commitmentOf(serverSeed),
    bytes: bytesToHex(streamBytes({ serverSeed, clientSeed, nonce }, 72)),
  }));
}

function play(game, params, changes) {
  const amount = game.spread?.(game.params.parse(params)).reduce((total, each) => total + Number(each), 0) ?? 1.234567;
  const maxPayout = (game.cap ? Number(game.cap) * amount : 1_000_000).toFixed(6);
  const terms = termsFor(game, params, { clientSeed, amount: amount.toFixed(6), maxPayout, ...changes });
  const dealer = new Dealer(terms, (length) => streamBytes({ ...terms, serverSeed }, length));
  for (let step = 0; !dealer.round.ending; step++) {
    const cashOut = step >= 2 ? dealer.offers.find(({ type }) => type === 'cashout') : undefined;
    dealer.act(cashOut ?? dealer.offers[(terms.nonce + step) % dealer.offers.length]);
  }
  const { bytes, draw, multiplier, fraction, payout, capped } = dealer.round.ending;
  const { moves, state, totalStake } = dealer.play;
  const { rules, scheme, settings, nonce } = terms;
  return {
    ...{ game: game.id, rules, scheme, settings, params: terms.params, amount: terms.amount },
    ...{ maxPayout: terms.maxPayout, serverSeed, clientSeed, nonce, moves: moves.map(({ action }) => action) },
    ...{ bytesUsed: bytes.length / 2, draw, state, totalStake, fraction, multiplier, payout, capped },
  };
}

/** The round at the first nonce that has what is wanted. */
function firstRound(game, what, params, changes = {}, isWanted = isWin) {
  const name = `${rulesOf(game)} ${what}`;
  for (let nonce = 0; nonce < MAX_NONCES; nonce++) {
    const round = play(game, params, { nonce, ...changes });
    if (isWanted(round)) return { kind: 'round', name, ...round };
  }
  throw new Error(`no nonce gives "${name}"`);
}

const isWin = ({ payout, totalStake }) => Number(payout) > Number(totalStake);
const isLoss = ({ payout, totalStake }) => Number(payout) < Number(totalStake);

function gameVectors(game) {
  const [params = {}] = currentMaths.get(game.id)?.examples() ?? [];
  const edition = game.editions?.find((other) => other !== game.settings.edition);
  const hasFreeSpins = ({ draw }) => draw.spins[0].freeSpins > 0;
  const isOtherWin = (round) => round.nonce >= 100 && isWin(round);
  return [
    firstRound(game, 'win', params),
    firstRound(game, 'loss', params, {}, isLoss),
    firstRound(game, 'uniform', params, { scheme: 'uniform' }, isOtherWin),
    game.settings.houseEdge && firstRound(game, 'other edge', params, { settings: { houseEdge: '0.0375' } }),
    edition && firstRound(game, 'other edition', params, { settings: { edition } }),
    isSlot(game) && firstRound(game, 'free spins', params, {}, hasFreeSpins),
  ].filter(Boolean);
}

function edgeVectors() {
  const [blackjack, samurai, dice, mines] = ['blackjack@1', 'blue-samurai@1', 'dice@1', 'mines@1'].map((rules) =>
    gamesByRules.get(rules),
  );
  const above = { target: '50.50', condition: 'above' };
  const making = (type, take) => (round) => round.moves.some((move) => move.type === type && move.take === take);
  const autobet = { size: 4, mines: 2, moves: [0, 5, 15].map((tile) => ({ type: 'reveal', tile })) };
  return [
    firstRound(dice, 'word passed over', above, { scheme: 'uniform', nonce: SKIPPING_NONCE }, () => true),
    firstRound(dice, 'same word kept', above, { nonce: SKIPPING_NONCE }, () => true),
    firstRound(mines, 'autobet', autobet),
    firstRound(mines, 'win cap', { mines: 20 }, { maxPayout: '5.000000' }, ({ capped }) => capped),
    firstRound(blackjack, 'double', {}, {}, making('double')),
    firstRound(blackjack, 'split', {}, {}, making('split')),
    firstRound(blackjack, 'insurance', {}, {}, making('insurance', true)),
    firstRound(samurai, 'special spins', {}, {}, ({ draw }) => draw.spins[1]?.type === 'special'),
  ];
}

function tableVectors() {
  const [links, salt] = [3, 'a public salt'];
  const bet = { params: { target: '2.00' }, amount: '1.234567', maxPayout: '1000000.000000' };
  return ['crash@1', 'crash@2', 'slide@1'].flatMap((rules) => {
    const game = sharedGameOf({ game: rules.split('@')[0], rules });
    const { settings } = game;
    return Array.from({ length: links }, (_, i) => {
      const [link, hash] = [i + 1, walk(serverSeed, links - 1 - i)];
      const point = pointOf(game, hash, salt, settings);
      const { multiplier, payout } = prizeOf(
        bet,
        playThrough(game, { ...bet, settings }, () => ({ point })).multiplier,
      );
      return {
        ...{ kind: 'table', name: `${rules} link ${link}`, game: game.id, rules, settings, link, hash, salt, ...bet },
        ...{ chain: walk(hash, link), bytes: bytesToHex(linkBytes(hash, salt)), point, multiplier, payout },
      };
    });
  });
}
