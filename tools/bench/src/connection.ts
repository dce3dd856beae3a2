import { LOOPBACK } from '@croupier/cluster';
import { randomUUID } from 'node:crypto';
import { connect, type Socket } from 'node:net';

export type Answer = Partial<Record<'token' | 'code' | 'key', string> & { status: string | number }>;

/** The least HTTP that will do, one request at a time: the load shares its cores with what it measures. */
export class Connection {
  #socket: Socket;
  #unread = '';
  #waiting?: { resolve(answer: Answer): void; reject(error: Error): void };

  constructor(private readonly port: number) {
    this.#socket = this.#connect();
  }

  post(path: string, credential: string, body: string, key: string = randomUUID()): Promise<Answer> {
    // The server closes a connection that is idle for over a minute, as one is through a long round of Crash.
    if (this.#socket.destroyed) this.#socket = this.#connect();
    this.#socket.write(
      `POST ${path} HTTP/1.1\r\nhost: ${LOOPBACK}\r\nauthorization: Bearer ${credential}\r\n` +
        `idempotency-key: ${key}\r\ncontent-type: application/json\r\n` +
        `content-length: ${body.length}\r\n\r\n${body}`,
    );
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  close(): void {
    this.#socket.destroy();
  }

  #connect(): Socket {
    return connect({ host: LOOPBACK, port: this.port, noDelay: true })
      .setEncoding('latin1')
      .on('data', (text: string) => this.#read(text))
      .on('error', (error) => this.#waiting?.reject(error))
      .on('close', () => this.#waiting?.reject(new Error('the server closed a connection')));
  }

  #read(text: string): void {
    this.#unread += text;
    const head = /content-length: (\d+)[^]*?\r\n\r\n/i.exec(this.#unread);
    const body = head && this.#unread.slice(head.index + head[0].length);
    if (body === null || body.length < Number(head?.[1])) return;
    this.#unread = '';
    this.#waiting?.resolve(JSON.parse(body) as Answer);
  }
}
