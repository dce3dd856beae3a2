/** An error as a sentence. The API's details start with the field at fault, which reads well enough as it is. */
export function explain(error: unknown): string {
  const message = (error instanceof Error ? error.message : String(error)).replace(/^params\./, '');
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? '' : '.');
}
