import { GATEWAY_KEYS, startGateway } from '@croupier/gateway';
import { collectProcessMetrics, log } from '@croupier/telemetry';
import { recordBuildInWallet } from './builds/record-build.js';
import { connectKafka } from './kafka.js';
import { openCatalogue } from './open-catalogue.js';
import { type Address, listeningOn, settingsWith, stopOnSignal } from './process.js';

export async function serveGateway(address: Address): Promise<void> {
  collectProcessMetrics();
  const given = settingsWith(
    ['KAFKA_BROKERS', ...GATEWAY_KEYS],
    ['CROUPIER_SUPPORT_KEY', 'CROUPIER_AUDITOR_KEY', 'CROUPIER_BRAND_KEY'],
  );
  const settings = given.forGateway();
  const catalogue = await openCatalogue(settings);
  const bus = await connectKafka(settings);
  const gateway = await listeningOn(address, startGateway({ settings, bus, catalogue }, address));
  stopOnSignal([() => bus.close(), gateway.stop, recordBuildInWallet(gateway.requester, 'gateway')], settings);
  log.info({ service: 'gateway', ...address }, 'ready');
}
