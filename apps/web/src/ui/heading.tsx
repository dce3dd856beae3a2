import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Croupier`), [title]);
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
