# Prometheus alerting rules for one deployment of Croupier. See operators/watching.md.
groups:
  - name: croupier
    rules:
      # The first shard, and any other that has reported in the last day.
      - record: croupier:shards
        expr: group by (shard) (last_over_time(croupier_parked_messages[1d])) or label_replace(vector(1), "shard", "1", "", "")

      # Prometheus makes "up" itself, so the shard is taken from what the process last said. A gateway has none.
      - alert: CroupierProcessDown
        expr: |
          (up{job=~"croupier.*"} == 0) * on (job, instance) group_left (shard)
            topk by (job, instance) (1, last_over_time(process_start_time_seconds{job=~"croupier.*"}[1d]))
          or on (job, instance) up{job=~"croupier.*"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} cannot be scraped' }

      # A gauge that cannot be read is left out, and then no rule below can fire on it.
      - alert: CroupierMetricAbsent
        expr: |
          label_replace(
            croupier:shards unless on (shard) croupier_audit_log_lag_seconds,
            "metric", "audit_log_lag_seconds", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_audit_log_events,
            "metric", "audit_log_events", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_audit_replayed_events,
            "metric", "audit_replayed_events", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_audit_stored_findings,
            "metric", "audit_stored_findings", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_overdue_stakes{kind="one_step"}
            or croupier:shards unless on (shard) croupier_overdue_stakes{kind="multi_step"}
            or croupier:shards unless on (shard) croupier_overdue_stakes{kind="shared"},
            "metric", "overdue_stakes", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_parked_messages{service="wallet"}
            or croupier:shards unless on (shard) croupier_parked_messages{service="seed-service"}
            or croupier:shards unless on (shard) croupier_parked_messages{service="game-engine"},
            "metric", "parked_messages", "", "")
          or label_replace(
            croupier:shards unless on (shard) croupier_consumer_lag_messages{topic="croupier.wallet.inbox.v1"}
            or croupier:shards unless on (shard) croupier_consumer_lag_messages{topic="croupier.seed-service.inbox.v1"}
            or croupier:shards unless on (shard) croupier_consumer_lag_messages{topic="croupier.game-engine.inbox.v1"},
            "metric", "consumer_lag_messages", "", "")
          or label_replace(
            absent(croupier_chain_links_left{game="crash",shard="1"})
            or absent(croupier_chain_links_left{game="slide",shard="1"}),
            "metric", "chain_links_left", "", "")
          or label_replace(
            absent(croupier_http_request_duration_seconds_count), "metric", "http_request_duration_seconds", "", "")
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: >-
            {{ with $labels.shard }}Shard {{ . }}: {{ end }}no process reports {{ $labels.metric }}. Its service is gone,
            or cannot read its database or Kafka

      - alert: CroupierAuditFinding
        expr: max by (shard) (croupier_audit_stored_findings) > 0
        labels: { severity: critical }
        annotations: { summary: 'Shard {{ $labels.shard }}: live replay has found a fault in the log' }

      - alert: CroupierLogBehind
        expr: max by (shard) (croupier_audit_log_lag_seconds) > 60
        labels: { severity: critical }
        annotations: { summary: 'Shard {{ $labels.shard }}: the signed log is over a minute behind' }

      - alert: CroupierLogUnwitnessed
        expr: max by (shard) (croupier_audit_witnessed_events) < max by (shard) (croupier_audit_log_events offset 5m)
        for: 2m
        labels: { severity: warning }
        annotations:
          {
            summary: 'Shard {{ $labels.shard }}: no quorum of witnesses has cosigned events that are over five minutes old',
          }

      - alert: CroupierWitnessConflict
        expr: max by (shard) (croupier_audit_witness_conflicts) > 0
        labels: { severity: critical }
        annotations:
          {
            summary: 'Shard {{ $labels.shard }}: a witness holds events that the log lacks, so writes may have been lost',
          }

      - alert: CroupierReplayBehind
        expr: max by (shard) (croupier_audit_log_events) - max by (shard) (croupier_audit_replayed_events) > 100000
        for: 10m
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: live replay is not keeping up with the log' }

      - alert: CroupierReplayStuck
        expr: |
          max by (shard) (croupier_audit_replayed_events) < max by (shard) (croupier_audit_log_events offset 10m)
          and max by (shard) (croupier_audit_replayed_events) == max by (shard) (croupier_audit_replayed_events offset 10m)
        labels: { severity: critical }
        annotations:
          { summary: 'Shard {{ $labels.shard }}: live replay has events waiting, and has not moved for ten minutes' }

      - alert: CroupierMessagesParked
        expr: max by (shard, service) (croupier_parked_messages) > 0
        labels: { severity: critical }
        annotations:
          { summary: 'Shard {{ $labels.shard }}: {{ $labels.service }} has messages that it could not handle' }

      # The counter appears with its first count, which increase() does not see.
      - alert: CroupierMessagesExpired
        expr: |
          sum by (shard, topic) (
            (croupier_consumer_resets_total unless croupier_consumer_resets_total offset 1h)
            or increase(croupier_consumer_resets_total[1h])
          ) > 0
        labels: { severity: critical }
        annotations:
          {
            summary: 'Shard {{ $labels.shard }}: Kafka deleted messages of {{ $labels.topic }} that may not have been handled',
          }

      - alert: CroupierConsumerBehind
        expr: max by (shard, topic) (croupier_consumer_lag_messages) > 5000
        for: 2m
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: {{ $labels.topic }} is not being read fast enough' }

      - alert: CroupierStakesOverdue
        expr: max by (shard, kind) (croupier_overdue_stakes{kind!="multi_step"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: 'Shard {{ $labels.shard }}: stakes that should have been settled are still in play' }

      - alert: CroupierRoundsOverdue
        expr: max by (shard) (croupier_overdue_stakes{kind="multi_step"}) > 0
        for: 1h
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: rounds with moves are open past their idle time' }

      # A table that has had no links for a week is taken not to be offered.
      - alert: CroupierChainRunningOut
        expr: |
          max by (shard, game) (croupier_chain_links_left) < 100000
          and max by (shard, game) (max_over_time(croupier_chain_links_left[7d])) > 0
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: {{ $labels.game }} needs its next chain' }

      - alert: CroupierTableOutage
        expr: sum by (shard, game) (increase(croupier_table_outages_total[1h])) > 0
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: an outage has ended a round of {{ $labels.game }}' }

      - alert: CroupierHouseCopyStale
        expr: max by (shard) (croupier_house_copy_age_seconds) > 30
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "Shard {{ $labels.shard }}: it cannot copy the house's changes from shard 1" }

      - alert: CroupierWalletCallsRefused
        expr: max by (shard, brand) (croupier_wallet_calls_refused) > 0
        labels: { severity: critical }
        annotations:
          { summary: 'Shard {{ $labels.shard }}: the wallet of {{ $labels.brand }} has refused a win or a rollback' }

      - alert: CroupierWalletCallsRetrying
        expr: max by (shard, brand) (croupier_wallet_calls_retrying) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'Shard {{ $labels.shard }}: the wallet of {{ $labels.brand }} keeps failing to answer' }

      - alert: CroupierRequestsFailing
        expr: sum(rate(croupier_http_request_duration_seconds_count{status=~"202|5.."}[5m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: The gateway keeps answering 202 or 5xx }
