/**
 * The library finds the differences. Its own verdicts let some breaks through, such as a response field that is gone,
 * so every difference counts as a break unless it is one of the additions named here.
 */
import { apiCompare } from 'api-smart-diff';

const OPENAPI_ADDITIONS = [
  /^paths \S+( \w+)?$/,
  / (security|parameters) \d+$/,
  / properties \S+$/,
  / (requestBody .*|parameters \d+ schema) enum \d+$/,
  / responses .* required \d+$/,
  // A new refusal is a problem document, which every client handles. A new success is not.
  / responses [45]\d\d$/,
];
// Old readers must understand new events, and stored events must still fit, so a new field has to be optional.
const ASYNCAPI_ADDITIONS = [/^(channels|operations|components messages) \S+$/, / messages \S+$/, / properties \S+$/];

const isProse = ({ path }) =>
  path[0] === 'info' || (['description', 'summary', 'title'].includes(path.at(-1)) && path.at(-2) !== 'properties');
const isNewEvent = ({ path, action, after }) =>
  action === 'add' && path.at(-2) === 'oneOf' && after.properties?.specversion;

function breaksOf(differences, additions: RegExp[]): string[] {
  const isAddition = ({ path, action, after }) =>
    action === 'add' && after?.required !== true && additions.some((place) => place.test(path.join(' ')));
  return differences
    .filter((each) => !isProse(each) && !isNewEvent(each) && !isAddition(each))
    .map(({ action, path, before, after }) => `${action} ${path.join(' ')}: ${JSON.stringify(after ?? before)}`);
}

/**
 * A document from before the games were typed had one form for any game's bet, move and round. Today's has it as the last
 * choice of each union, and that is what is compared. A game's own forms are made from it, and only say what its JSON is.
 */
function withGeneralGames(document) {
  const general = structuredClone(document);
  const { schemas } = general.components;
  const bodyOf = (path) => general.paths[path].post.requestBody.content['application/json'];
  for (const name of ['OtherBet', 'OtherRound']) delete schemas[name].properties.game.not;
  schemas.Round = schemas.OtherRound;
  for (const [path, name] of [
    ['/v1/rounds', 'OtherBet'],
    ['/v1/rounds/{id}/actions', 'OtherAction'],
  ])
    bodyOf(path).schema = { ...schemas[name], example: bodyOf(path).schema.example };
  return general;
}

const typesGames = ({ components }) => 'OtherRound' in components.schemas;

/** A schema in `components` is compared where it is used, which tells whether it is sent or received. */
export function openApiBreaks(old, now): string[] {
  const comparable = typesGames(now) && !typesGames(old) ? withGeneralGames(now) : now;
  const differences = apiCompare(old, comparable).diffs.filter(
    ({ path }) => path[0] !== 'components' || path[1] !== 'schemas',
  );
  return breaksOf(differences, OPENAPI_ADDITIONS);
}

/** The library compares an event's enums place by place, so their new values are moved to the end. */
function inOldOrder(old, now, name = '') {
  if (!old || !now || typeof now !== 'object') return now;
  if (name === 'enum' && Array.isArray(now)) return [...new Set([...old.filter((each) => now.includes(each)), ...now])];
  if (Array.isArray(now)) return now.map((each, i) => inOldOrder(old[i], each));
  return Object.fromEntries(Object.entries(now).map(([key, each]) => [key, inOldOrder(old[key], each, key)]));
}

export function asyncApiBreaks(old, now): string[] {
  return breaksOf(apiCompare(old, inOldOrder(old, now)).diffs, ASYNCAPI_ADDITIONS);
}
