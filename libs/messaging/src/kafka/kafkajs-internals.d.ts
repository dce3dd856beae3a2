declare module 'kafkajs/src/network/requestQueue/index.js' {
  export default class RequestQueue {
    pending: unknown[];
    scheduleCheckPendingRequests: (this: RequestQueue) => void;
  }
}

declare module 'kafkajs/src/protocol/requests/index.js' {
  interface Api<Fields, Call> {
    protocol: (choice: { version: number }) => (fields: Fields) => Call;
  }
  const internals: {
    requests: {
      Produce: Api<object, { request: { encode: () => Promise<{ buffer: Buffer }> } }>;
      Fetch: Api<{ topics: { topic: string }[] }, { response: { decode: (bytes: Buffer) => Promise<object> } }>;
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
