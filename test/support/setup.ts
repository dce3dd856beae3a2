import fc from 'fast-check';

// The same cases on every run. TEST_SEED tries others; a failure prints the seed that it ran with.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20261225), numRuns: 200 });
