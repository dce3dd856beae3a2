import { programPath, ROOT, run } from '@croupier/cluster';
import { SETTING_NAMES } from '@croupier/settings';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { scratchFolder } from '../support/cli.js';
import { composeServices } from '../support/compose.js';
import { run as runIn } from '../support/install.js';
import { needing } from '../support/programs.js';

const scratch = scratchFolder();
afterAll(scratch.remove);

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

describe('docker-compose.yml', () => {
  const SERVICES = ['gateway', 'wallet', 'seed-service', 'game-engine', 'auditor'];
  const services = composeServices(Object.fromEntries(SETTING_NAMES.map((name) => [name, `the user's ${name}`])));

  /** From the "Used by" column of the page on settings. */
  function usersOf(setting) {
    const [, users = ''] =
      new RegExp(`^\\| \`${setting}\` +\\|[^|]*\\|([^|]*)`, 'm').exec(read('docs/operators/settings.md')) ?? [];
    const named = [...SERVICES, 'migrate'].filter((name) => users.includes(name));
    return /^ all\b/.test(users) ? SERVICES.filter((name) => !named.includes(name)) : named;
  }

  test.each(SETTING_NAMES)('passes %s on to each service that uses it', (setting) => {
    const users = usersOf(setting);
    const lacking = users.filter((name) => {
      const { environment } = services[name];
      return environment[setting] !== `the user's ${setting}` && !environment[`${setting}_FILE`]?.startsWith('/keys/');
    });
    expect({ isDocumented: users.length > 0, lacking }).toEqual({ isDocumented: true, lacking: [] });
  });
});

test('the image keeps its default store on a volume', () => {
  const command = JSON.parse(/^CMD (.*)/m.exec(read('Dockerfile'))[1]);
  expect(read('Dockerfile').split('\n')).toContain(`VOLUME ${command[command.indexOf('--data-dir') + 1]}`);
});

test('a checkout with the line endings of Windows has the same bytes', async () => {
  const files = ['.ci/run', 'docker/make-keys.sh', 'apps/cli/bin/croupier.js', 'test/fixtures/export-v1.jsonl'];
  const [repository, checkout] = [scratch.path('repository'), scratch.path('checkout')];
  for (const file of [...files, '.gitattributes']) cpSync(join(ROOT, file), join(repository, file));
  for (const command of [['init'], ['add', '.'], ['checkout-index', '--all', `--prefix=${checkout}/`]]) {
    await runIn(repository, 'git', '-c', 'core.autocrlf=true', ...command);
  }
  expect(files.filter((file) => readFileSync(join(checkout, file), 'utf8') !== read(file))).toEqual([]);
});

needing('promtool').describe('docs/alerts.yml', () => {
  const RULES = join(ROOT, 'docs/alerts.yml');
  const INBOXES = ['wallet', 'seed-service', 'game-engine'];
  const lagOf = (service) => `consumer_lag_messages{topic="croupier.${service}.inbox.v1"}`;
  const answers = (status) => `http_request_duration_seconds_count{status="${status}"}`;

  // Two hours, a sample a minute, in promtool's notation: "5+2x3" is 5 7 9 11, and "_x3" is three missing samples.
  const HEALTHY = {
    'up{job="croupier"}': '1x120',
    'up{job="another"}': '0x120',
    audit_log_lag_seconds: '1x120',
    audit_log_events: '100+1000x120',
    audit_replayed_events: '0+1000x120',
    audit_stored_findings: '0x120',
    ...Object.fromEntries(
      ['one_step', 'multi_step', 'shared'].map((kind) => [`overdue_stakes{kind="${kind}"}`, '0x120']),
    ),
    ...Object.fromEntries(INBOXES.map((service) => [`parked_messages{service="${service}"}`, '0x120'])),
    ...Object.fromEntries(INBOXES.map((service) => [lagOf(service), '40x120'])),
    'chain_links_left{game="crash"}': '900000-3x120',
    'chain_links_left{game="slide"}': '0x120',
    'table_outages_total{game="crash"}': '2x120',
    [answers(201)]: '0+600x120',
  };
  const gauges = Object.keys(HEALTHY).filter((series) => !/^(up|table_outages)/.test(series));

  const CASES = [
    ['witnesses that keep up', { audit_witnessed_events: '0+1000x120', audit_witness_conflicts: '0x120' }, []],
    ['witnesses that have stopped', { audit_witnessed_events: '0+1000x100 100000x19' }, ['LogUnwitnessed']],
    ['a witness with another log', { audit_witness_conflicts: '0x118 1 1' }, ['WitnessConflict']],
    ['all is well', {}, []],
    ['nobody plays', { audit_log_events: '7x120', audit_replayed_events: '7x120' }, []],
    ['a process is down', { 'up{job="croupier"}': '1x110 0x10' }, ['ProcessDown']],
    ...gauges.map((series) => [`${series} is gone`, { [series]: '0x100 stale' }, ['MetricAbsent']]),
    ['a gauge misses one scrape', { audit_log_lag_seconds: '1x118 stale stale' }, []],
    ['replay has a finding', { audit_stored_findings: '0x119 1' }, ['AuditFinding']],
    ['the signer is stuck', { audit_log_lag_seconds: '1x117 1+60x2' }, ['LogBehind']],
    ['replay is slow', { audit_log_events: '0+3000x120' }, ['ReplayBehind']],
    ['replay is stuck', { audit_replayed_events: '0+1000x100 100000x20' }, ['ReplayStuck']],
    ['a message is parked', { 'parked_messages{service="wallet"}': '0x119 1' }, ['MessagesParked']],
    [
      'messages expired before the first scrape',
      { 'consumer_resets_total{topic="t"}': '_x110 1x10' },
      ['MessagesExpired'],
    ],
    ['more expire later', { 'consumer_resets_total{topic="t"}': '1x110 2x10' }, ['MessagesExpired']],
    ['messages expired long ago', { 'consumer_resets_total{topic="t"}': '1x120' }, []],
    ['a service is slow', { [lagOf('wallet')]: '0x110 6000x10' }, ['ConsumerBehind']],
    ['a stake is stuck', { 'overdue_stakes{kind="shared"}': '0x110 1x10' }, ['StakesOverdue']],
    ['a player plays a long round', { 'overdue_stakes{kind="multi_step"}': '0x110 1x10' }, []],
    ['a round does not expire', { 'overdue_stakes{kind="multi_step"}': '1x120' }, ['RoundsOverdue']],
    ['a chain is nearly used', { 'chain_links_left{game="crash"}': '100100-3x120' }, ['ChainRunningOut']],
    ['a chain is used up', { 'chain_links_left{game="crash"}': '100-1x100 0x20' }, ['ChainRunningOut']],
    ['an outage ends a round', { 'table_outages_total{game="crash"}': '2x110 3x10' }, ['TableOutage']],
    ['a shard cannot copy the house', { house_copy_age_seconds: '0x110 40+60x10' }, ['HouseCopyStale']],
    ['a win is refused', { 'wallet_calls_refused{brand="acme"}': '0x119 1' }, ['WalletCallsRefused']],
    ["a brand's wallet is down", { 'wallet_calls_retrying{brand="acme"}': '0x100 9x20' }, ['WalletCallsRetrying']],
    ["a brand's wallet is away for a moment", { 'wallet_calls_retrying{brand="acme"}': '0x118 9 9' }, []],
    ['requests fail', { [answers(503)]: '0x100 0+5x20' }, ['RequestsFailing']],
  ];

  /** One shard's series. `up` and the gateway's have no shard. */
  function seriesOf(shard, changes) {
    const own = `shard="${shard}"`;
    const started = {
      series: `process_start_time_seconds{job="croupier",instance="${shard}",${own}}`,
      values: '7x100',
    };
    const all = Object.entries({ ...HEALTHY, ...changes }).map(([name, values]) => {
      const label = /^(up|http)/.test(name) ? `instance="${shard}"` : own;
      const series = name.endsWith('}') ? name.replace('}', `,${label}}`) : `${name}{${label}}`;
      return { series: name.startsWith('up') ? series : `croupier_${series}`, values };
    });
    return [started, ...all.filter(({ series }) => shard === 1 || !/http_|chain_|table_/.test(series))];
  }

  test('each fault raises its own alert and no other, on its own shard', async () => {
    const isOf = (pattern, changes) => Object.keys(changes).some((name) => pattern.test(name));
    const cases = CASES.map(([name, changes, alerts]) => ({
      name,
      changes,
      alerts,
      // The other shard is healthy, and must not hide the fault.
      faulty: isOf(/^(http|chain|table)_/, changes) ? 1 : 2,
    }));
    const tests = cases.map(({ name, changes, alerts, faulty }) => ({
      name,
      interval: '1m',
      input_series: [1, 2].flatMap((shard) => seriesOf(shard, shard === faulty ? changes : {})),
      promql_expr_test: [
        {
          // The case's name is there to be shown on a failure.
          expr: `count by (alertname, shard) (ALERTS{alertstate="firing", case!=${JSON.stringify(name)}})`,
          eval_time: '2h',
          exp_samples: alerts.map((alert) => ({
            labels: `{alertname="Croupier${alert}"${isOf(/^http_/, changes) ? '' : `,shard="${faulty}"`}}`,
            value: 1,
          })),
        },
      ],
    }));
    const file = scratch.write(JSON.stringify({ rule_files: [RULES], tests }));
    await expect(run(programPath('promtool'), ['test', 'rules', file])).resolves.toBeUndefined();
  });

  test('each alert has a case above, and a row in the docs', () => {
    const alerts = parse(read('docs/alerts.yml')).groups[0].rules.flatMap(({ alert }) => alert ?? []);
    expect(new Set(CASES.flatMap(([, , raised]) => raised.map((alert) => `Croupier${alert}`)))).toEqual(
      new Set(alerts),
    );
    expect(alerts.filter((alert) => !read('docs/operators/watching.md').includes(`\`${alert}\``))).toEqual([]);
  });
});
