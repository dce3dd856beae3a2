import { UsageError } from '@croupier/errors';
import type { SettingName, Settings } from '@croupier/settings';
import type { SASLOptions } from './client.js';

export interface KafkaSecurity {
  /** The broker's certificate and name are always checked: against `ca`, or else the authorities that Node trusts. */
  readonly ssl?: { ca?: string };
  readonly sasl?: SASLOptions;
}

export interface KafkaConfig extends KafkaSecurity {
  readonly brokers: string[];
  /** What the names of this deployment's topics and groups begin with. */
  readonly prefix?: string;
  /** The process's own. The default is the first. */
  readonly shard?: number;
}

export function kafkaConfigOf(settings: Settings): KafkaConfig {
  const [brokers, prefix] = [settings.get('KAFKA_BROKERS'), settings.get('CROUPIER_TOPIC_PREFIX')];
  return { brokers, prefix, shard: settings.get('CROUPIER_SHARD'), ...kafkaSecurityOf(settings) };
}

const LOGIN: SettingName[] = ['CROUPIER_KAFKA_SASL', 'CROUPIER_KAFKA_USERNAME', 'CROUPIER_KAFKA_PASSWORD'];

export function kafkaSecurityOf(settings: Settings): KafkaSecurity {
  const [tls, ca] = [settings.get('CROUPIER_KAFKA_TLS'), settings.get('CROUPIER_KAFKA_CA')];
  if (tls === 'off' && ca) throw new UsageError('CROUPIER_KAFKA_CA: cannot be used with CROUPIER_KAFKA_TLS=off');
  if (!LOGIN.some((name) => settings.has(name))) return tls === 'on' || ca ? { ssl: { ca } } : {};

  settings.require(LOGIN);
  const sasl = {
    mechanism: settings.get('CROUPIER_KAFKA_SASL'),
    username: settings.get('CROUPIER_KAFKA_USERNAME'),
    password: settings.get('CROUPIER_KAFKA_PASSWORD'),
  };
  // A password crosses the network in the clear only if the operator says so.
  return tls === 'off' ? { sasl } : { sasl, ssl: { ca } };
}
