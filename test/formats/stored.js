// How a format is kept in test/fixtures/formats, for the script that records one and the test that opens it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

export const FORMATS = 'test/fixtures/formats';

/** The environment of a process for which it is `time` now. An open round would else idle out as the calendar moves. */
export function clockAt(time) {
  return {
    NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/formats/shift-clock.cjs'))}`,
    TEST_CLOCK_SHIFT_MS: String(Date.parse(time) - Date.now()),
  };
}

/** A store holds three nearly equal databases, which only a large window sees. */
export function pack(folder, file) {
  const tar = execFileSync('tar', ['-c', '--numeric-owner', '-f', '-', '-C', folder, '.'], { maxBuffer: 2 ** 28 });
  const params = {
    [constants.BROTLI_PARAM_LARGE_WINDOW]: true,
    [constants.BROTLI_PARAM_LGWIN]: 26,
    [constants.BROTLI_PARAM_QUALITY]: 9,
  };
  writeFileSync(file, brotliCompressSync(tar, { params }));
}

export function unpack(file, folder) {
  const params = { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: true };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  execFileSync('tar', ['-x', '-f', '-', '-C', folder], { input: brotliDecompressSync(readFileSync(file), { params }) });
}
