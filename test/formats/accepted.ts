/** Changes that the comparison reports, and that break no client of an earlier format. Each needs its reason. */
export const ACCEPTED = [
  // Only a bet at a table is refused or ends in these ways, and format 1 has no tables.
  /\.code: may now be "table_closed"$/,
  /\.endReason: may now be "(exposure|outage|late|full)"$/,
];
