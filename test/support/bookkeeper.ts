import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { cleanEnvironment } from './cli.js';
import { eventually } from './wait.js';

/** examples/books, as a process that a test can kill. */
export class Bookkeeper {
  output = '';
  process;

  constructor(
    public system,
    public file,
    public args = [],
  ) {}

  /** Returns once it has booked something. */
  async start() {
    const { urls, operatorKey } = this.system.api;
    const command = ['examples/books/main.js', '--url', urls[0], '--file', this.file, ...this.args];
    const from = this.output.length;
    this.process = spawn(process.execPath, command, {
      env: { ...cleanEnvironment, CROUPIER_OPERATOR_KEY: operatorKey },
    });
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on('data', (text) => (this.output += text));
    await eventually(() => expect(this.output.slice(from)).toMatch(/"booked":[1-9]/));
  }

  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  get books() {
    return JSON.parse(readFileSync(this.file, 'utf8'));
  }
}
