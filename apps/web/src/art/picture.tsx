import type { ComponentChildren } from 'preact';

/** The frame of a drawing. All are drawn on a square of 100. Without a label, it is decoration. */
export function Picture({ label, children }: { label?: string; children: ComponentChildren }) {
  return (
    <svg class="picture" viewBox="0 0 100 100" role={label ? 'img' : undefined} aria-label={label} aria-hidden={!label}>
      {children}
    </svg>
  );
}

/** Puts a drawing's centre at a point of another, scaled and turned. */
export function At(props: { x?: number; y?: number; scale?: number; turn?: number; children: ComponentChildren }) {
  const { x = 50, y = 50, scale = 1, turn = 0, children } = props;
  return <g transform={`translate(${x} ${y}) rotate(${turn}) scale(${scale}) translate(-50 -50)`}>{children}</g>;
}

export function Lettering({
  y = 50,
  size,
  fill,
  children,
}: {
  y?: number;
  size: number;
  fill: string;
  children: string;
}) {
  return (
    <text x="50" y={y + size * 0.35} font-size={size} font-weight="800" text-anchor="middle" fill={fill}>
      {children}
    </text>
  );
}
