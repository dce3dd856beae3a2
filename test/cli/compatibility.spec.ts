import { readFileSync } from 'node:fs';
import { asyncApiBreaks, openApiBreaks } from '../formats/compare-documents.js';

const stored = (name) => JSON.parse(readFileSync(`test/fixtures/formats/1/${name}.json`, 'utf8'));

describe('an OpenAPI document', () => {
  const json = (schema) => ({ content: { 'application/json': { schema } } });
  const event = (type) => ({ type: 'object', properties: { specversion: {}, type: { type: 'string', enum: [type] } } });

  /** A small document, and its parts by name. */
  function sample() {
    const fields = () => ({
      amount: { type: 'string', pattern: '^\\d+$', maxLength: 40 },
      step: { type: 'integer', minimum: 0 },
      status: { type: 'string', enum: ['open', 'settled'] },
      note: { type: 'string', nullable: true },
      tiles: { type: 'array', items: { type: 'integer' } },
      state: { $ref: '#/components/schemas/Json' },
    });
    const request = { type: 'object', properties: fields(), required: ['amount'] };
    const events = { oneOf: [event('started'), event('ended')] };
    const response = { type: 'object', properties: { ...fields(), events }, required: ['amount'] };
    const Json = { anyOf: [{ type: 'string' }, { type: 'array', items: { $ref: '#/components/schemas/Json' } }] };
    const limit = { in: 'query', name: 'limit', schema: { type: 'integer', maximum: 200, default: 50 } };
    const order = { in: 'query', name: 'order', schema: { type: 'string', enum: ['oldest'] } };
    const operation = {
      operationId: 'place',
      security: [{ player: [] }, { operator: [] }],
      parameters: [order, limit],
      requestBody: json(request),
      responses: { 201: json({ $ref: '#/components/schemas/Round' }) },
    };
    const document = {
      openapi: '3.0.0',
      paths: { '/rounds': { post: operation } },
      components: { schemas: { Round: response, Json } },
    };
    return { document, operation, order, limit, request, response, sent: request.properties, got: response.properties };
  }

  function breaksAfter(change) {
    const changed = sample();
    change(changed);
    return openApiBreaks(sample().document, changed.document);
  }

  test.each([
    ['nothing', () => undefined],
    ['a new route', ({ document, operation }) => (document.paths['/tables'] = { get: operation })],
    ['a new caller', ({ operation }) => operation.security.push({ support: [] })],
    ['a new optional parameter', ({ operation }) => operation.parameters.push({ in: 'query', name: 'a', schema: {} })],
    ['a new choice in a parameter', ({ order }) => order.schema.enum.push('newest')],
    ['a new refusal', ({ operation }) => (operation.responses[429] = {})],
    ['a new optional request field', ({ sent }) => (sent.extra = { type: 'string' })],
    ['a new choice in a request', ({ sent }) => sent.status.enum.push('void')],
    [
      'a new response field',
      ({ got, response }) => [(got.extra = { type: 'string' }), response.required.push('extra')],
    ],
    ['a new type of event', ({ got }) => got.events.oneOf.push(event('paused'))],
    ['a new description', ({ got }) => (got.amount.description = 'The stake')],
  ])('may have %s', (_name, change) => {
    expect(breaksAfter(change)).toEqual([]);
  });

  test.each([
    ['is gone', ({ document }) => delete document.paths['/rounds']],
    ['its operationId has changed', ({ operation }) => (operation.operationId = 'bet')],
    ['is no longer open to operator', ({ operation }) => operation.security.pop()],
    ['query limit: is gone', ({ operation }) => operation.parameters.pop()],
    ['query limit: is now required', ({ limit }) => (limit.required = true)],
    ['query limit: no longer takes a value outside its maximum', ({ limit }) => limit.schema.maximum--],
    ['query limit: its default has changed', ({ limit }) => limit.schema.default--],
    ['request: is now required', ({ operation }) => (operation.requestBody.required = true)],
    ['request: no longer takes an unknown field', ({ request }) => (request.additionalProperties = false)],
    ['request .step: is gone', ({ sent }) => delete sent.step],
    ['request .step: is now required', ({ request }) => request.required.push('step')],
    ['request .extra: is now required', ({ sent, request }) => [(sent.extra = {}), request.required.push('extra')]],
    ['request .step: no longer takes integer', ({ sent }) => (sent.step.type = 'string')],
    ['request .step: no longer takes a value outside its minimum', ({ sent }) => sent.step.minimum++],
    ['request .step: no longer takes a value outside its multipleOf', ({ sent }) => (sent.step.multipleOf = 2)],
    ['request .status: no longer takes "settled"', ({ sent }) => sent.status.enum.pop()],
    ['request .note: no longer takes null', ({ sent }) => delete sent.note.nullable],
    ['request .amount: no longer takes a value outside its pattern', ({ sent }) => (sent.amount.pattern = '^1$')],
    ['201: is gone', ({ operation }) => delete operation.responses[201]],
    ['201: application/json is gone', ({ operation }) => (operation.responses[201].content = { 'text/csv': {} })],
    ['202: is a new kind of success', ({ operation }) => (operation.responses[202] = {})],
    ['201 .amount: is gone', ({ got }) => delete got.amount],
    ['201 .note: is gone', ({ got }) => delete got.note],
    ['201 .amount: may now be missing', ({ response }) => (response.required = [])],
    ['201 .amount: may now be number', ({ got }) => (got.amount = { anyOf: [got.amount, { type: 'number' }] })],
    ['201 .amount: may now be null', ({ got }) => (got.amount.nullable = true)],
    ['201 .amount: may now be any value', ({ got }) => (got.amount = {})],
    ['201 .amount: may now be a value outside its maxLength', ({ got }) => got.amount.maxLength++],
    ['201 .amount: may now be a value outside its pattern', ({ got }) => delete got.amount.pattern],
    ['201 .status: may now be "void"', ({ got }) => got.status.enum.push('void')],
    ['201 .status: may now be a value outside its enum', ({ got }) => delete got.status.enum],
    ['201 .tiles[]: may now be number', ({ got }) => (got.tiles.items.type = 'number')],
  ])('may not: %s', (_name, change) => {
    expect(breaksAfter(change)).not.toEqual([]);
  });

  test('is followed through its references, recursive ones too', () => {
    const breaks = breaksAfter(({ document }) => document.components.schemas.Json.anyOf.push({ type: 'boolean' }));
    expect(breaks).toContainEqual(expect.stringMatching(/responses 201 .* state .*boolean/));
  });

  test('of a release is compared in full, down to one event of a union', () => {
    const [old, now] = [stored('openapi'), stored('openapi')];
    const renamed = JSON.parse(JSON.stringify(now).replaceAll('"idleSeconds"', '"idleTime"'));
    expect(openApiBreaks(old, renamed)).toContainEqual(
      expect.stringMatching(/^remove paths \/v1\/rounds\/\{id\}\/events .* data properties idleSeconds:/),
    );
  });
});

describe('the events and the feeds', () => {
  const SETTLED = 'croupier.round.settled.v1';

  function breaksAfter(change) {
    const document = stored('asyncapi');
    const { messages } = document.components;
    const { data } = messages[SETTLED].payload.schema.properties;
    change({ document, messages, data, fields: data.properties });
    return asyncApiBreaks(stored('asyncapi'), document);
  }

  test.each([
    ['a new type', ({ messages }) => (messages['croupier.round.paused.v1'] = messages[SETTLED])],
    ['a new optional field', ({ fields }) => (fields.bonus = { type: 'string' })],
  ])('may have %s', (_name, change) => {
    expect(breaksAfter(change)).toEqual([]);
  });

  test.each([
    [`${SETTLED}: is gone`, ({ messages }) => delete messages[SETTLED]],
    ['.data.payout: is gone', ({ fields }) => delete fields.payout],
    ['.data.bonus: is now required', ({ fields, data }) => [(fields.bonus = {}), data.required.push('bonus')]],
    ['.data.capped: may now be missing', ({ data }) => data.required.splice(data.required.indexOf('capped'), 1)],
    ['.data.outcome: may now be "pushed"', ({ fields }) => fields.outcome.enum.push('pushed')],
    ['.data.outcome: no longer takes "void"', ({ fields }) => fields.outcome.enum.pop()],
    ['the topic croupier.ledger.v1: is gone', ({ document }) => (document.channels.ledger.address = 'ledger')],
    ['Settlement headers .ce_id: is gone', ({ messages }) => delete messages.Settlement.headers.properties.ce_id],
    ['Settlement: its Kafka key has changed', ({ messages }) => delete messages.Settlement.bindings],
  ])('may not: %s', (_name, change) => {
    expect(breaksAfter(change)).not.toEqual([]);
  });
});
