import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const newAjv = (options = {}) => addFormats(new Ajv(options));
const pointer = (...names) => names.map((name) => encodeURIComponent(name.replaceAll('/', '~1'))).join('/');

/** What a server says of itself at /docs, to hold its answers and its events to. */
export class Contract {
  /** Kept as well as thrown, since a test that expects lost connections would swallow the error. */
  breaches: string[] = [];
  // OpenAPI has keywords of its own around the schemas.
  #answers = newAjv({ strictSchema: false, strictTypes: false, inlineRefs: false });
  #records = newAjv();
  #routes;

  static async of(url) {
    const read = async (path) => (await fetch(`${url}/docs/${path}`)).json();
    const [openApi, asyncApi] = await Promise.all([read('openapi.json'), read('asyncapi.json')]);
    const names = Object.keys(asyncApi.components.messages);
    const schemas = await Promise.all(names.map(async (name) => [name, await read(`schemas/${name}.json`)]));
    return new Contract(openApi, Object.fromEntries(schemas));
  }

  constructor(
    public openApi,
    public schemas,
  ) {
    this.#answers.addSchema(openApi, 'openapi');
    for (const [name, schema] of Object.entries(schemas)) this.#records.addSchema(schema, name);
    // As in the router, /v1/seeds/retirements goes before /v1/seeds/{hash}.
    this.#routes = Object.keys(openApi.paths)
      .sort((a, b) => a.split('{').length - b.split('{').length)
      .map((route) => [route, new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]*')}$`)]);
  }

  checkAnswer(method, url, { status, type, text }) {
    const [{ pathname }, verb, mediaType] = [new URL(url), method.toLowerCase(), type.split(';')[0]];
    const what = `${method} ${pathname.slice(0, 200)} answered ${status} ${mediaType}`;
    const body = /[/+]json$/.test(mediaType) ? JSON.parse(text) : text;
    const [route] = this.#routes.find(([at, form]) => form.test(pathname) && this.openApi.paths[at][verb]) ?? [];
    if (route === undefined) {
      if (status < 400 && (/^\/docs(\/|$)/.test(pathname) || method === 'OPTIONS')) return;
      return this.#check(this.#answers, 'openapi#/components/schemas/Problem', body, what);
    }
    const { responses } = this.openApi.paths[route][verb];
    const listed = status in responses || status < 400 ? String(status) : 'default';
    if (responses[listed] && !responses[listed].content && text === '') return;
    if (!responses[listed]?.content?.[mediaType]) this.#breach(`${what}, which OpenAPI does not list`);
    const schema = pointer('paths', route, verb, 'responses', listed, 'content', mediaType, 'schema');
    this.#check(this.#answers, `openapi#/${schema}`, body, what);
    if (mediaType === 'application/x-ndjson') this.checkExport(text);
  }

  /** Whether the document allows this body. */
  takes(route, body) {
    const schema = pointer('paths', route, 'post', 'requestBody', 'content', 'application/json', 'schema');
    return this.#answers.validate(`openapi#/${schema}`, JSON.parse(JSON.stringify(body)));
  }

  checkExport(text) {
    for (const line of text.trimEnd().split('\n')) {
      const event = JSON.parse(line);
      if ('specversion' in event) this.checkRecord(event.type, event);
    }
  }

  checkRecord(name, record) {
    if (!this.schemas[name]) this.#breach(`${name} has no schema`);
    this.#check(this.#records, name, record, name);
  }

  #check(ajv, schema, value, what) {
    if (ajv.validate(schema, value)) return;
    // A faulty round also fails to be every other game's, which is no news.
    const telling = ajv.errors.filter(({ instancePath }) => !instancePath.endsWith('/game'));
    const errors = telling.length > 0 ? telling : ajv.errors;
    this.#breach(`${what}: ${ajv.errorsText(errors)}: ${JSON.stringify(errors[0].params)}`);
  }

  #breach(message) {
    this.breaches.push(message);
    throw new Error(message);
  }
}
