/** AsyncAPI 3.0, for the public topics. The log's events are on no topic, so they are only listed as components. */
import { kafkaNameOf, LEDGER, SETTLEMENTS } from '@croupier/messaging';
import { EVENTS, jsonSchemaOf } from './json-schemas.js';

const FEEDS = [
  { id: 'settlements', topic: SETTLEMENTS, record: 'Settlement', summary: 'A round was settled or voided' },
  { id: 'ledger', topic: LEDGER, record: 'LedgerEntry', summary: "Money moved between a player's books" },
];

const ROLLBACK = { record: 'Rollback', summary: "A restore has undone an account's last records" };

const DELIVERY =
  'At least once, with first copies in order for each player. ' +
  "`sequence` counts the records of a brand's player in one currency from 1, without gaps, in each feed.";

const text = { type: 'string' };
const headers = {
  type: 'object',
  description: 'CloudEvents 1.0, in binary mode',
  properties: { ce_specversion: { const: '1.0' }, ce_id: text, ce_source: text, ce_type: text, ce_time: text },
  required: ['ce_specversion', 'ce_id', 'ce_source', 'ce_type'],
};

function message(name: string) {
  return { name, payload: { schemaFormat: 'application/schema+json;version=draft-07', schema: jsonSchemaOf(name) } };
}

export function describeFeeds(topicPrefix?: string): object {
  const byFeed = (describe: (feed: (typeof FEEDS)[number]) => object) =>
    Object.fromEntries(FEEDS.map((feed) => [feed.id, describe(feed)]));
  const bindings = {
    kafka: {
      key: {
        ...text,
        description: "The player's id, which players of two brands may share",
      },
    },
  };
  const records = [...FEEDS, ROLLBACK].map(({ record, summary }) => ({
    ...message(record),
    summary,
    headers,
    bindings,
  }));
  const events = [...EVENTS.keys()].map((type) => ({
    ...message(type),
    contentType: 'application/cloudevents+json',
    summary: 'An event of the signed log, as in GET /v1/audit/export',
  }));
  return {
    asyncapi: '3.0.0',
    info: { title: 'Croupier', version: '1', description: 'Each message is also at /docs/schemas/NAME.json.' },
    defaultContentType: 'application/json',
    channels: byFeed(({ id, topic, record }) => ({
      address: kafkaNameOf(topic, topicPrefix),
      description: `${DELIVERY} GET /v1/${id} has the same records, but for rollbacks.`,
      messages: Object.fromEntries(
        [record, ROLLBACK.record].map((name) => [name, { $ref: `#/components/messages/${name}` }]),
      ),
    })),
    operations: byFeed(({ id }) => ({ action: 'send', channel: { $ref: `#/channels/${id}` } })),
    components: { messages: Object.fromEntries([...records, ...events].map((it) => [it.name, it])) },
  };
}
