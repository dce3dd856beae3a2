// Runs once, before any file of the chain suite: solc is several times slower inside Jest's sandbox.
import { compile, COORDINATOR_MOCK_SOURCE, MINES_SOURCE } from '../apps/chain-mines/dist/compile.js';

export default function () {
  for (const source of [MINES_SOURCE, COORDINATOR_MOCK_SOURCE, 'test/chain/Recipient.sol']) compile(source);
}
