import { answersOk, freePort, ROOT, run, startKafka, startPostgres } from '@croupier/cluster';
import { connectPostgres } from '@croupier/storage';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';

/** A Compose file's services, with `${NAME:-default}` filled in from `variables`. */
export function composeServices(variables = {}, file = 'docker-compose.yml') {
  const fill = (_key, value) =>
    typeof value === 'string'
      ? value.replace(/\$\{(\w+):-(.*?)\}/g, (_, name, otherwise) => variables[name] ?? otherwise)
      : value;
  return parse(readFileSync(join(ROOT, file), 'utf8'), fill, { merge: true }).services;
}

/** With docker-compose.shards.yml laid over them. Of what that file sets, only the environments matter here. */
function shardedServices(variables) {
  const services = composeServices(variables);
  const overlay = Object.entries<{ extends?; environment? }>(composeServices(variables, 'docker-compose.shards.yml'));
  const merged = overlay.map(([name, own]) => {
    const base = services[own.extends?.service ?? name];
    return [name, { ...base, environment: { ...base.environment, ...own.environment } }];
  });
  return { ...services, ...Object.fromEntries(merged) };
}

/**
 * What `docker compose up` does, without Docker: each service gets its own command, settings and volumes, but listens on
 * loopback. `app` stands for the image's /app. Gives each service's address, and the operator's key.
 */
export async function composeUp(children, scratch, app, variables = {}, { twoShards = false } = {}) {
  const inApp = (text) => text.replace(/^\/app\b/, app);
  const { keys, postgres, kafka } = composeServices();

  /** A path as the service sees it. One that it has not mounted leads nowhere. */
  const mounted = ({ volumes = [] }, text) => {
    if (!String(text).startsWith('/keys/')) return String(text);
    const [name, at] = volumes.map((it) => it.split(':')).find(([, at]) => text.startsWith(`${at}/`)) ?? ['none', ''];
    return join(volumeFolders[name] ?? scratch.path(name), text.slice(at.length));
  };
  const volumeFolders = Object.fromEntries(
    keys.volumes.map((it) => it.split(':')).map(([name, at]) => [name, scratch.path(at)]),
  );
  for (const folder of Object.values<string>(volumeFolders)) mkdirSync(folder, { recursive: true });
  const [shell, script, keysFolder] = keys.entrypoint;
  await run(shell, [inApp(script), scratch.path(keysFolder)]);

  const properties = Object.entries(kafka.environment)
    .filter(([name]) => !/LISTENERS|VOTERS|DIRS/.test(name))
    .map(([name, value]) => [name.slice('KAFKA_'.length).toLowerCase().replaceAll('_', '.'), value]);
  const password = readFileSync(mounted(postgres, postgres.environment.POSTGRES_PASSWORD_FILE), 'utf8');
  const startDatabase = async (host, urlFile) => {
    const serverUrl = await startPostgres(children, scratch.folder, password, undefined, host);
    const server = connectPostgres(serverUrl);
    await server.query(`CREATE DATABASE ${postgres.environment.POSTGRES_USER}`).finally(() => server.close());
    const url = readFileSync(urlFile, 'utf8').replace(`${host}:5432`, new URL(serverUrl).host);
    rmSync(urlFile);
    writeFileSync(urlFile, url);
    return url;
  };
  const [databaseUrl, brokers] = await Promise.all([
    startDatabase('postgres', scratch.path('keys/database/url')),
    startKafka(children, scratch.folder, { properties: Object.fromEntries(properties) }),
    twoShards && startDatabase('postgres-2', scratch.path('keys/database/url-2')),
  ]);

  const services = (twoShards ? shardedServices : composeServices)({ ...variables, KAFKA_BROKERS: brokers });
  const optionsOf = (service) => {
    const settings = Object.entries(service.environment).map(([name, value]) => [name, mounted(service, value)]);
    return { cwd: app, env: { ...imageEnvironment(app), ...Object.fromEntries(settings) } };
  };
  await run('croupier', services.migrate.command, optionsOf(services.migrate));

  const served = Object.entries<{ command; healthcheck }>(services).filter(([, it]) => it.command?.[0] === 'serve');
  const urls = served.map(async ([name, service]) => {
    const port = String(await freePort());
    const url = `http://127.0.0.1:${port}`;
    await children.start({
      name,
      command: 'croupier',
      args: [...onLoopback(service.command), '--port', port],
      options: optionsOf(service),
      logFile: scratch.path(`${name}.log`),
      isReady: () => answersOk(`${url}/health/ready`),
    });
    const [, program, ...args] = service.healthcheck.test;
    await run(program, [...args.map(inApp), port], optionsOf(service));
    return [name, url];
  });
  return {
    urls: Object.fromEntries(await Promise.all(urls)),
    databaseUrl,
    operatorKey: readFileSync(scratch.path('keys/gateway/operator'), 'utf8'),
  };
}

export const onLoopback = (command) => command.map((word) => (word === '0.0.0.0' ? '127.0.0.1' : word));

export const imageEnvironment = (app) => ({
  NODE_ENV: 'production',
  PATH: `${join(app, 'node_modules/.bin')}:${dirname(process.execPath)}:/usr/bin:/bin`,
});
