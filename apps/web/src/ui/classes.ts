/** The names whose conditions hold, as a `class` attribute. */
export function classes(always: string, conditional: Record<string, unknown>): string {
  return [always, ...Object.keys(conditional).filter((name) => conditional[name])].join(' ');
}
