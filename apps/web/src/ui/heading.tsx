import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';

let siteName = 'Croupier';

export function setSiteName(name: string): void {
  siteName = name;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · ${siteName}`), [title]);
}

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="heading">
      <h1>{title}</h1>
      {children && <p class="dim">{children}</p>}
    </div>
  );
}
