// Knows which lines are in view, and keeps the scroll bar in step with them.

import { MAX_HEIGHT, rescale, ROW_HEIGHT } from "./scale";

interface View {
  /** Pixels from the start of the whole output to the top of the view. */
  readonly top: number;
  readonly scrollTop: number;
  readonly height: number;
  readonly following: boolean;
}

// A longer move is a drag of the bar, and goes to the same share of the rows. A shorter one is a wheel, a finger or
// a key, and moves the rows by just as much, however many there are.
const LONGEST_STEP = 2500;
const SETTLE_MILLISECONDS = 200;
const NEAR = 2;

export class Scroller {
  #view: View = { top: 0, scrollTop: 0, height: 0, following: true };
  #element: HTMLElement | undefined;
  #first = 0;
  #lines = 0;
  #settling: ReturnType<typeof setTimeout> | undefined;
  readonly #listeners = new Set<() => void>();

  readonly view = (): View => this.#view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  attach(element: HTMLElement): () => void {
    this.#element = element;
    const resizes = new ResizeObserver(() => this.#settle());
    resizes.observe(element);
    element.addEventListener("scroll", this.#scrolled, { passive: true });
    return () => {
      resizes.disconnect();
      element.removeEventListener("scroll", this.#scrolled);
      clearTimeout(this.#settling);
      this.#element = undefined;
    };
  }

  /** Once the element has the height of these lines. */
  setLines(first: number, end: number): void {
    this.#scrolled(); // a scroll whose event is still to come would be undone
    [this.#first, this.#lines] = [first, end - first];
    if (this.#view.following || this.#settling === undefined) this.#settle();
  }

  follow(following: boolean): void {
    this.#go(this.#view.top, following);
  }

  /** Brings a line to the middle, unless it is in view. */
  show(line: number): void {
    const { top, height } = this.#view;
    const own = line * ROW_HEIGHT;
    this.#go(own >= top && own + ROW_HEIGHT <= top + height ? top : own - Math.round(height / 2), false);
  }

  #ranges(element: HTMLElement): { bar: number; rows: number } {
    const bar = element.scrollHeight - element.clientHeight;
    return { bar, rows: bar + Math.max(this.#lines * ROW_HEIGHT - MAX_HEIGHT, 0) };
  }

  readonly #scrolled = (): void => {
    if (!this.#element) return;
    const { scrollTop } = this.#element;
    const step = scrollTop - this.#view.scrollTop;
    if (step === 0) return;
    const { bar, rows } = this.#ranges(this.#element);
    const atEnd = scrollTop >= bar - NEAR;
    const jumped = bar === rows || atEnd || scrollTop <= 0 || Math.abs(step) > LONGEST_STEP;
    const top = jumped ? this.#first * ROW_HEIGHT + rescale(scrollTop, bar, rows) : this.#view.top + step;
    const following = step > 0 ? atEnd || this.#view.following : atEnd && this.#view.following;
    this.#publish({ ...this.#view, top, scrollTop, following });
    // Moving the bar any sooner would stop a finger's glide.
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MILLISECONDS);
  };

  #settle(): void {
    this.#scrolled();
    this.#go(this.#view.top, this.#view.following);
  }

  #go(wanted: number, following: boolean): void {
    clearTimeout(this.#settling);
    this.#settling = undefined;
    const element = this.#element;
    if (!element) return this.#publish({ ...this.#view, following });
    const { bar, rows } = this.#ranges(element);
    const start = this.#first * ROW_HEIGHT;
    const position = following ? rows : Math.min(Math.max(wanted - start, 0), rows);
    const scrollTop = rescale(position, rows, bar);
    if (Math.abs(element.scrollTop - scrollTop) >= 1) element.scrollTop = scrollTop;
    const top = start + (bar === rows ? element.scrollTop : position);
    this.#publish({ top, scrollTop: element.scrollTop, height: element.clientHeight, following });
  }

  #publish(view: View): void {
    this.#view = view;
    for (const listener of this.#listeners) listener();
  }
}
