// Building elements. Text only ever becomes a text node, so no name can be taken for markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const template = (name) => $(`template#${name}`).content.cloneNode(true);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** h("a.button", { href }, "Text"). The attributes are optional, and children may be nested, or empty. */
export const h = (...given) => build("http://www.w3.org/1999/xhtml", ...given);
export const svg = (...given) => build("http://www.w3.org/2000/svg", ...given);

function build(namespace, selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(children[0]?.constructor === Object ? children.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}
