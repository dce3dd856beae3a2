import { headsProjection, type Projection } from '@croupier/storage';

const of = (name: string) => `FILTER (WHERE type = 'croupier.${name}.v1')`;

export const seedsProjections: Projection[] = [
  headsProjection('seeds'),
  {
    table: 'seeds.pairs',
    key: ['server_seed_hash'],
    columns: ['player_id', 'ordinal', 'rounds', 'first_used_at', 'client_seed', 'client_seed_by', 'revealed_seed'],
    holdsSecrets: true,
    fromEvents: `
      SELECT data->>'serverSeedHash' COLLATE "C" AS server_seed_hash, stream AS player_id,
        (row_number() OVER (PARTITION BY stream ORDER BY min(version)) - 1)::integer AS ordinal,
        count(*) ${of('nonce.drawn')} AS rounds,
        min(time) ${of('nonce.drawn')} AS first_used_at,
        min(data->>'clientSeed') AS client_seed,
        min(data->>'clientSeedBy') AS client_seed_by,
        min(data->>'serverSeed') AS revealed_seed
      FROM seeds.events GROUP BY 1, 2`,
  },
];
