// Runs every suite that this machine can. With CI=true it installs what the cluster suite needs, and may skip nothing.
import { spawnSync } from 'node:child_process';
import { describeMissing, installCommand, missingPrograms } from '../tools/cluster/dist/programs.js';

const inCi = process.env.CI === 'true';

let missing = missingPrograms();
if (missing.length > 0 && inCi) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync(installCommand(missing), { shell: true, stdio: 'inherit', env });
  missing = missingPrograms();
}
if (missing.length > 0 && inCi) {
  console.error(`FAILED: the "cluster" suite cannot run, and CI may not skip it. ${describeMissing(missing)}`);
  process.exit(1);
}

const skip = missing.length > 0 ? ['--ignoreProjects=cluster'] : [];
const { status } = spawnSync(process.execPath, ['scripts/jest.js', ...process.argv.slice(2), ...skip], {
  stdio: 'inherit',
});
if (missing.length > 0)
  console.error(`\nSKIPPED the "cluster" suite (Kafka and PostgreSQL): ${describeMissing(missing)}`);
process.exit(status ?? 1);
