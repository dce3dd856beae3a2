/** Resolves on Ctrl-C or SIGTERM, which from now on do not end the process by themselves. */
export function askedToStop(): Promise<void> {
  return new Promise((resolve) => process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve()));
}
