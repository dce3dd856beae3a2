import { once } from 'node:events';
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';

/** A worker thread that is asked one thing at a time. */
export class Thread<Request, Answer> {
  readonly #worker: Worker;
  #last: Promise<unknown> = Promise.resolve();

  constructor(script: URL, options: WorkerOptions) {
    this.#worker = new Worker(script, options);
    // A thread that fails while nothing is asked of it fails the next question.
    this.#worker.on('error', (error: Error) => {
      this.#last = Promise.reject(error);
      this.#last.catch(() => undefined);
    });
  }

  ask(request: Request): Promise<Answer> {
    const answered = this.#last.then(async () => {
      this.#worker.postMessage(request);
      return ((await once(this.#worker, 'message')) as [Answer])[0];
    });
    this.#last = answered;
    return answered;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}

/** The other end, in the worker. */
export function answerWith<Request>(answer: (request: Request) => unknown): void {
  parentPort?.on('message', (request: Request) => parentPort?.postMessage(answer(request)));
}
