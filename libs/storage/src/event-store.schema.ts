/** The tables that every service starts with. Released migrations run these statements, so they never change. */
export function serviceTablesV1(schema: string): string[] {
  return [
    `CREATE TABLE ${schema}.events (
      position bigint GENERATED ALWAYS AS IDENTITY (CACHE 1) PRIMARY KEY,
      time timestamptz NOT NULL,
      version integer NOT NULL CHECK (version >= 1),
      ref uuid,
      stream text COLLATE "C" NOT NULL,
      type text COLLATE "C" NOT NULL,
      data json NOT NULL,
      UNIQUE (stream, version)
    )`,
    refuseChangeV1(schema),
    appendOnlyV1(schema, 'events'),
    `CREATE TABLE ${schema}.parked (
      digest text PRIMARY KEY,
      topic text NOT NULL,
      message bytea NOT NULL,
      cause text NOT NULL,
      parked_at timestamptz NOT NULL DEFAULT now()
    )`,
  ];
}

/** For a service whose streams are players: the row that a batch locks. */
export function streamHeadsV1(schema: string): string {
  return `CREATE TABLE ${schema}.heads (
    stream text COLLATE "C" PRIMARY KEY,
    version integer NOT NULL,
    time timestamptz NOT NULL
  ) WITH (fillfactor = 50)`;
}

export function refuseChangeV1(schema: string): string {
  return `CREATE FUNCTION ${schema}.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION '%.% is append-only', TG_TABLE_SCHEMA, TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
    END
  $$`;
}

export function appendOnlyV1(schema: string, table: string): string {
  return `CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ${schema}.${table}
    FOR EACH STATEMENT EXECUTE FUNCTION ${schema}.refuse_change()`;
}
