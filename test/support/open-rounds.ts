/**
 * Rounds that were bet and played alike differ only in their hidden draws. So whatever else tells them apart while
 * they are open, other than whose they are and when, may be giving the draw away.
 */
import { isDeepStrictEqual } from 'node:util';
import { Dealer, termsFor } from './dealer.js';
import { bytesOf } from './outsider.js';

/** Ids, times, and the random tag that ends a ledger entry's id. */
const NAMING = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?<=\/\d+)-[0-9a-f]+/g;

/** These say where a message is going, or where an event is in a log. They hold nothing of the round. */
const POSITIONS =
  /\.(replyTo|stamp|sentMs|deadlineMs|caller|logindex|index|proof|checkpoint|position|cursor|next|upTo|anchor)$/;

/** A new player's first round, still open after one move if the game has more than one. */
export async function openRound(api, game, params) {
  for (let tries = 0; tries < 100; tries++) {
    const player = await api.player();
    const { body: first } = await player.bet({ game, amount: '1', currency: 'USD', params }, 'key');
    if (first.status !== 'open' || first.actions[0].type === 'insurance') continue;
    const answers = [first];
    if (game !== 'video-poker') answers.push((await player.act(first, first.actions[0])).body);
    const round = answers.at(-1);
    if (round.status === 'open') return { player, round, answers, seeds: (await player.get('seeds')).body };
  }
  throw new Error(`no round of ${game} stayed open`);
}

/** What the player and the operator are told about the round, by place. */
export async function answersAbout({ player, round, answers }) {
  const own = ['', '/events', '/receipt'].map((part) => `rounds/${round.id}${part}`);
  const paths = [...own, `seeds/${round.serverSeedHash}`];
  const ask = (get) => async (path) => (await get(path)).body;
  const asOperator = (path) => player.api.call(`/v1/${path}`);
  return {
    moves: answers,
    refusal: (await player.act(round, { ...answers[0].actions[0], step: 9 })).body,
    player: await Promise.all([...paths, 'rounds', 'seeds', 'balances', 'limits'].map(ask(player.get))),
    operator: await Promise.all([...paths, `players/${player.id}/balances`].map(ask(asOperator))),
  };
}

const isAbout = ({ player, round }, value) => [player.id, round.id].some((id) => JSON.stringify(value).includes(id));

/** The messages about a player, and the replies to them. */
export function messagesAbout(opened, messages) {
  const about = messages.filter(({ value }) => isAbout(opened, { ...JSON.parse(value), caller: undefined }));
  const asked = new Set(about.map(({ value }) => JSON.parse(value).replyTo?.id));
  const all = new Set([...about, ...messages.filter(({ key }) => asked.has(key))]);
  return [...all].map(({ value }) => JSON.parse(value));
}

/**
 * The values in `places`, as a map from their path to a text. What names the round is blanked. So are `state` and
 * `actions`, which may hold cards that are face up, but only if they are exactly the decider's: the conformance suite
 * shows that those depend on nothing hidden.
 */
export function valuesIn(places, opened, serverSeed) {
  const { round, seeds } = opened;
  const dealer = new Dealer(termsFor(round.game, round.params), (length) => bytesOf(serverSeed, round, length));
  const plays = [dealer.play, ...round.moves.map(({ action }) => dealer.act(action).play)];
  const shown = plays.flatMap(({ state, actions }) => [state, actions].map((part) => JSON.stringify(part)));
  const isShown = (value) => shown.some((part) => isDeepStrictEqual(JSON.parse(part), value));
  const names = [seeds.serverSeedHash, seeds.nextServerSeedHash, seeds.clientSeed];
  const blanked = (text) => names.reduce((rest, name) => rest.replaceAll(name, ''), text).replace(NAMING, '');

  const values = new Map();
  const walk = (value, path) => {
    if (POSITIONS.test(path) || (/\.(state|actions)$/.test(path) && isShown(value))) return;
    if (path.endsWith('.line')) walk(JSON.parse(value), `${path}()`);
    // A page of a service's feed, whose rows each begin with their position.
    else if (path.endsWith('.value.rows'))
      walk(
        JSON.parse(value).map((row) => row.slice(1)),
        `${path}().events`,
      );
    else if (path.endsWith('.sealedBytes')) walk(value.length, `${path}.length`);
    else if (Array.isArray(value)) {
      // A page of events holds other players' too.
      if (path.endsWith('.events'))
        for (const item of value.filter((each) => isAbout(opened, each))) walk(item, `${path}[]`);
      else for (const item of value) walk(item, path);
    } else if (value !== null && typeof value === 'object') {
      const at = value.type ? `${path}(${value.type})` : path;
      for (const [name, field] of Object.entries(value)) walk(field, `${at}.${blanked(name)}`);
    } else values.set(path, new Set([...(values.get(path) ?? []), blanked(String(value))]));
  };
  for (const [place, value] of Object.entries(places)) walk(value, place);
  return new Map([...values].map(([path, all]) => [path, [...all].sort().join(' ')]));
}

/** The paths at which these maps do not all agree. */
export function differences(maps) {
  const paths = new Set<string>(maps.flatMap((values) => [...values.keys()]));
  return [...paths].filter((path) => new Set(maps.map((values) => values.get(path))).size > 1);
}
