package_name_override: croupier_client
# The generator knows no JSON Lines, and would leave out the answer of GET /v1/audit/export.
content_type_overrides:
  application/x-ndjson: text/plain
