// Colours and emphasis, as two integers so that millions of them fit in a typed array.

/** 0 is the default, 1 to 256 are the palette's, and TRUE_COLOUR + 0xRRGGBB is any other. */
export type Colour = number;

export interface Pen {
  /** The text's colour, with the emphasis in the bits above it. */
  readonly ink: number;
  readonly paper: Colour;
}

export const PLAIN: Pen = { ink: 0, paper: 0 };
export const TRUE_COLOUR = 1 << 24;
export const COLOUR_BITS = (1 << 25) - 1;
export const BOLD = 1 << 25;
export const DIM = 1 << 26;
export const ITALIC = 1 << 27;
export const UNDERLINE = 1 << 28;
export const INVERSE = 1 << 29;
export const STRUCK = 1 << 30;

const SETS: Record<number, number> = { 1: BOLD, 2: DIM, 3: ITALIC, 4: UNDERLINE, 7: INVERSE, 9: STRUCK };
const CLEARS: Record<number, number> = { 22: BOLD | DIM, 23: ITALIC, 24: UNDERLINE, 27: INVERSE, 29: STRUCK };

/** The pen after `ESC [ parameters m`. */
export function restyle({ ink, paper }: Pen, parameters: string): Pen {
  const rest = parameters.split(";");
  for (let next = rest.shift(); next !== undefined; next = rest.shift()) {
    const details = next.includes(":") ? next.split(":").slice(1) : undefined;
    const code = parseInt(next) || 0;
    if (code === 0) ink = paper = 0;
    else if (code === 38 || code === 48 || code === 58) {
      if (details?.length === 5) details.splice(1, 1); // the standard's form names a colour space first
      const colour = takeColour(details ?? rest);
      if (colour && code === 38) ink = (ink & ~COLOUR_BITS) | colour;
      if (colour && code === 48) paper = colour;
    } else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) ink = (ink & ~COLOUR_BITS) | named(code);
    else if ((code >= 40 && code <= 49) || (code >= 100 && code <= 107)) paper = named(code - 10);
    else if (next === "4:0") ink &= ~UNDERLINE;
    else ink = (ink | (SETS[code] ?? 0)) & ~(CLEARS[code] ?? 0);
  }
  return { ink, paper };
}

function named(code: number): Colour {
  return code === 39 ? 0 : code < 90 ? code - 29 : code - 81;
}

function takeColour(parameters: string[]): Colour | undefined {
  const take = () => Math.min(Number(parameters.shift()) || 0, 255);
  const form = take();
  if (form === 5) return take() + 1;
  if (form === 2) return TRUE_COLOUR | (take() << 16) | (take() << 8) | take();
  return undefined;
}
