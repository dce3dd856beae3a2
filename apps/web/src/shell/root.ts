/** A path's URL at the gateway that served the page, under whatever prefix a proxy gave it. */
export function atRoot(path = ''): string {
  return new URL((document.documentElement.dataset.root ?? './') + path, location.href).href;
}
