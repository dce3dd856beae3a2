import { KafkaBus, kafkaSecurityOf } from '@croupier/messaging';
import type { Settings } from '@croupier/platform';

export function connectKafka(settings: Settings): Promise<KafkaBus> {
  return KafkaBus.connect(settings.get('KAFKA_BROKERS'), kafkaSecurityOf(settings));
}
