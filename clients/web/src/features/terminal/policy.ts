// Lets xterm.js draw under a content security policy that allows no style element and no style attribute.
// The policy does allow the same rules through the CSS object model, so they are sent there.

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

function createElement(tag: string, options?: ElementCreationOptions) {
  if (tag === "style") return styleElement();
  const element = createPlain(tag, options);
  return tag === "span" ? Object.assign(element, { setAttribute }) : element;
}

/** On the real document, as the rows and the scroll bar ignore `documentOverride`. Gives the function that ends it. */
export function divertStyles() {
  Object.assign(document, { createElement });
  return () => Reflect.deleteProperty(document, "createElement");
}
