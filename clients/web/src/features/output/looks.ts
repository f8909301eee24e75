// How a pen looks on the page. The first 16 colours are the theme's, so that they can be read on light and on dark.

import type { CSSProperties } from "react";

import {
  BOLD,
  type Colour,
  COLOUR_BITS,
  DIM,
  INVERSE,
  ITALIC,
  type Pen,
  STRUCK,
  TRUE_COLOUR,
  UNDERLINE,
} from "./terminal/pen";

export function looksOf({ ink, paper }: Pen): CSSProperties | undefined {
  if (!ink && !paper) return undefined;
  const own = ink & COLOUR_BITS;
  const [front, back] = ink & INVERSE ? [paper, own] : [own, paper];
  const background = back ? filled(back) : ink & INVERSE ? "var(--text)" : undefined;
  let color = background ? "var(--surface)" : "var(--text)";
  if (front && back) color = filled(front);
  else if (front) color = background ? filled(front) : readable(front);
  else if (back) color = isLight(back) ? "#000" : "#fff";
  // Dimmed towards grey, as fading would take a colour below what can be read.
  if (ink & DIM && !background) color = front ? `color-mix(in srgb, ${color}, var(--faint))` : "var(--faint)";
  return {
    color,
    background,
    fontWeight: ink & BOLD ? 700 : undefined,
    fontStyle: ink & ITALIC ? "italic" : undefined,
    textDecoration: `${ink & UNDERLINE ? "underline" : ""} ${ink & STRUCK ? "line-through" : ""}`.trim() || undefined,
  };
}

/** Programs choose their colours for a dark terminal, so on the page's own paper each is kept light or dark enough. */
function readable(colour: Colour): string {
  if (colour <= 16) return `var(--ansi-${colour - 1})`;
  const own = filled(colour);
  return `light-dark(oklch(from ${own} min(l, 0.5) c h), oklch(from ${own} max(l, 0.7) c h))`;
}

// A program that sets the paper has chosen the pair, which then looks the same in both themes.
const SIXTEEN = [
  0x000000, 0xc42b2b, 0x23a55a, 0xe5c33b, 0x2160c4, 0xa83aa8, 0x1fb0c4, 0xeeeeee, 0x666666, 0xff7b72, 0x56d364,
  0xf5e663, 0x79b8ff, 0xe29bf0, 0x6fdde8, 0xffffff,
];

function rgb(colour: Colour): number {
  if (colour >= TRUE_COLOUR) return colour - TRUE_COLOUR;
  const index = colour - 1;
  if (index >= 232) return (8 + 10 * (index - 232)) * 0x010101;
  const level = (place: number) => {
    const step = Math.floor((index - 16) / place) % 6;
    return step && 55 + 40 * step;
  };
  return SIXTEEN[index] ?? (level(36) << 16) | (level(6) << 8) | level(1);
}

function filled(colour: Colour): string {
  return `#${rgb(colour).toString(16).padStart(6, "0")}`;
}

function isLight(colour: Colour): boolean {
  const linear = (shift: number) => (((rgb(colour) >> shift) & 255) / 255) ** 2.2;
  return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0) > 0.18;
}
