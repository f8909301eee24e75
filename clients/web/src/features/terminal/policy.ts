// Lets xterm.js draw under a content security policy that allows no style element and no style attribute.
// The policy does allow the same rules through the CSS object model, so they are sent there.
import type { Terminal } from "@xterm/xterm";

const createPlain = document.createElement.bind(document);

function styleElement() {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets.push(sheet);
  const remove = () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet));
  return Object.defineProperties(createPlain("template"), {
    textContent: { set: (rules: string) => sheet.replaceSync(rules) },
    remove: { value: remove },
  });
}

function setAttribute(this: HTMLElement, name: string, value: string) {
  if (name === "style") this.style.cssText = value;
  else Element.prototype.setAttribute.call(this, name, value);
}

const createElement = (tag: string) =>
  tag === "style" ? styleElement() : Object.assign(createPlain(tag), { setAttribute });

export function openUnderPolicy(terminal: Terminal, parent: HTMLElement) {
  terminal.options.documentOverride = new Proxy(document, {
    get(target, name) {
      const value: unknown = name === "createElement" ? createElement : Reflect.get(target, name);
      return typeof value === "function" ? (value.bind(target) as unknown) : value;
    },
  });
  // The scroll bar's style is made on the real document whatever the override, and only while it opens.
  Object.assign(document, { createElement });
  try {
    terminal.open(parent);
  } finally {
    Reflect.deleteProperty(document, "createElement");
  }
}
