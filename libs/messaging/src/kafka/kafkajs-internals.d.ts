declare module 'kafkajs/src/network/requestQueue/index.js' {
  export default class RequestQueue {
    pending: unknown[];
    scheduleCheckPendingRequests: (this: RequestQueue) => void;
  }
}

declare module 'kafkajs/src/protocol/requests/index.js' {
  interface Api<Call> {
    protocol: (choice: { version: number }) => (fields: object) => Call;
  }
  export interface FetchedPartition {
    errorCode: number;
    messages: unknown[];
    preferredReadReplica?: number;
  }
  const internals: {
    requests: {
      Produce: Api<{ request: { encode: () => Promise<{ buffer: Buffer }> } }>;
      Fetch: Api<{
        response: { decode: (bytes: Buffer) => Promise<{ responses: { partitions: FetchedPartition[] }[] }> };
      }>;
    };
  };
  export default internals;
}

declare module 'kafkajs/src/protocol/encoder.js' {
  export default class Encoder {
    readonly buffer: Buffer;
    writeBuffer(bytes: Buffer): this;
  }
}
