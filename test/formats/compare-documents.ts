import { isSame, requestBreaks, responseBreaks } from './compare-schemas.js';

const under = (place, faults: string[]) => faults.map((fault) => `${place} ${fault}`.replace(' :', ':'));

/** All that would break a client that was written to the old OpenAPI document. */
export function openApiBreaks(old, now): string[] {
  const ofBody = (compare, place, before, after) =>
    Object.keys(before?.content ?? {}).flatMap((type) => {
      if (!after?.content?.[type]) return `${place}: ${type} is gone`;
      const [was, is] = [before.content[type].schema ?? {}, after.content[type].schema ?? {}];
      return under(place, compare({ schema: was, root: old }, { schema: is, root: now }));
    });

  function* ofParameters(before, after) {
    const nameOf = (parameter) => `${parameter.in} ${parameter.name}`;
    const earlier = new Map(before.map((parameter) => [nameOf(parameter), parameter]));
    for (const parameter of before) {
      const same = after.find((other) => nameOf(other) === nameOf(parameter));
      const faults = same && requestBreaks({ schema: parameter.schema, root: old }, { schema: same.schema, root: now });
      yield* under(nameOf(parameter), faults ?? [': is gone']);
    }
    for (const parameter of after) {
      if (parameter.required && !earlier.get(nameOf(parameter))?.required)
        yield `${nameOf(parameter)}: is now required`;
    }
  }

  function* ofOperation(before, after) {
    if (!after) return yield ': is gone';
    if (before.operationId !== after.operationId) yield ': its operationId has changed';
    const callers = callersOf(after, now);
    for (const caller of callersOf(before, old)) {
      if (!callers.includes(caller) && !callers.includes('anyone')) yield `: is no longer open to ${caller}`;
    }
    yield* ofParameters(before.parameters ?? [], after.parameters ?? []);
    if (after.requestBody?.required && !before.requestBody?.required) yield 'request: is now required';
    yield* ofBody(requestBreaks, 'request', before.requestBody, after.requestBody);
    for (const [status, response] of Object.entries(before.responses)) {
      yield* after.responses[status]
        ? ofBody(responseBreaks, status, response, after.responses[status])
        : [`${status}: is gone`];
    }
    // A new refusal is a problem document, which every client handles. A new success is not.
    for (const status of Object.keys(after.responses)) {
      if (Number(status) < 400 && !before.responses[status]) yield `${status}: is a new kind of success`;
    }
  }

  return Object.keys(old.paths).flatMap((path) =>
    Object.entries(old.paths[path]).flatMap(([method, before]) =>
      under(`${method.toUpperCase()} ${path}`, [...ofOperation(before, now.paths[path]?.[method])]),
    ),
  );
}

function callersOf(operation, document): string[] {
  const ways = operation.security ?? document.security ?? [];
  return ways.length === 0 ? ['anyone'] : ways.map((way) => Object.keys(way).join(' with ') || 'anyone');
}

/** Old readers must understand new events, and stored events must still fit, so a schema is held in both directions. */
export function asyncApiBreaks(old, now): string[] {
  const moved = Object.keys(old.channels).filter((id) => old.channels[id].address !== now.channels[id]?.address);
  const ofMessages = Object.keys(old.components.messages).flatMap((name) => {
    const [before, after] = [old, now].map(({ components }) => components.messages[name]);
    if (!after) return `${name}: is gone`;
    const [was, is] = [before, after].map(({ payload: { schema } }) => ({ schema, root: schema }));
    const [sent, sends] = [before, after].map(({ headers = {} }) => ({ schema: headers, root: headers }));
    return [
      ...under(name, [...new Set([...responseBreaks(was, is), ...requestBreaks(was, is)])]),
      ...under(`${name} headers`, responseBreaks(sent, sends)),
      ...(isSame(before.bindings, after.bindings) ? [] : [`${name}: its Kafka key has changed`]),
    ];
  });
  return [...moved.map((id) => `the topic ${old.channels[id].address}: is gone`), ...ofMessages];
}
