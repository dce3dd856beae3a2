/** A round's events lie far apart in a block. Brotli's window spans the block, and so halves what deflate leaves. */
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, brotliDecompressSync, constants } from 'node:zlib';

const params = { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 21 };
const chunkSize = 256 * 1024;

/** `lines` are in UTF-8, with line feeds between them. */
export function packLines(lines: Uint8Array): Promise<Buffer> {
  return promisify(brotliCompress)(lines, { params, chunkSize });
}

export async function unpackLines(packed: Uint8Array): Promise<string[]> {
  return (await promisify(brotliDecompress)(packed, { chunkSize })).toString().split('\n');
}

/** For a thread that has nothing else to do. */
export function unpackLinesNow(packed: Uint8Array): string[] {
  return brotliDecompressSync(packed, { chunkSize }).toString().split('\n');
}
