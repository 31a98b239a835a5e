// Elements from plain descriptions. Text only ever becomes text nodes and attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";

/** Describe an element. `style` is an object, `on...` are handlers, and a false or null child is left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = { ...attributes, class: [...classes, ...(attributes?.class ?? [])].filter(Boolean).join(" ") || null };
  return { tag: tag || "div", attributes: all, children };
}

/** Make the children of `parent` match the descriptions. Elements are reused, so focus and scrolling survive. */
export function render(parent, ...descriptions) {
  const wanted = descriptions.flat(Infinity).filter((child) => child != null && child !== false);
  wanted.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = typeof child === "object" ? element(parent, old, child) : text(old, String(child));
    if (!old) parent.append(node);
    else if (old !== node) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function text(old, words) {
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(words);
  if (old.data !== words) old.data = words;
  return old;
}

function element(parent, old, { tag, attributes, children }) {
  const space = tag === "svg" ? SVG : parent.namespaceURI;
  const node = old?.localName === tag ? old : document.createElementNS(space, tag);
  const before = node.described ?? {};
  for (const name in { ...before, ...attributes }) {
    if (name !== "value" && before[name] !== attributes[name]) assign(node, name, attributes[name], before[name]);
  }
  node.described = attributes;
  render(node, children);
  if ("value" in attributes) node.value = attributes.value; // last, since it depends on options, min and max
  return node;
}

function assign(node, name, value, before) {
  if (name.startsWith("on")) node[name] = value ?? null;
  else if (name === "style") {
    for (const property in { ...before, ...value }) {
      if (before?.[property] !== value?.[property]) node.style.setProperty(property, value?.[property] ?? "");
    }
  } else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
  else if (value == null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}

export const byId = (id) => document.getElementById(id);

/** A cleared context whose units are CSS pixels, with the canvas's size. */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}
