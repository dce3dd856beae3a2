export interface Request {
  /** Without one, the operator asks. */
  readonly playerId?: string;
  /** Under /v1/. */
  readonly path: string;
  /** With one, it is a POST. */
  readonly body?: object;
  readonly key?: string;
}

/** The status is 0 if no answer came. */
export interface Answer<Body = unknown> {
  readonly status: number;
  readonly body: Body;
}

/** The server as its clients meet it: a real cluster, or the simulation. */
export interface Casino {
  /** One attempt. */
  send(request: Request): Promise<Answer>;
  wait(ms: number): Promise<void>;
}

const RETRY_MS = 500;
const MAX_ATTEMPTS = 1_000;

export const isFinal = ({ status }: Answer) => status !== 0 && status !== 202 && status !== 429 && status < 500;

/** What a client is told to do: send the same request again until it has a final answer. */
export async function untilAnswered<Body>(casino: Casino, request: Request): Promise<Answer<Body>> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const answer = await casino.send(request);
    if (isFinal(answer)) return answer as Answer<Body>;
    await casino.wait(RETRY_MS);
  }
  throw new Error(`${request.path} had no final answer after ${MAX_ATTEMPTS} attempts`);
}
