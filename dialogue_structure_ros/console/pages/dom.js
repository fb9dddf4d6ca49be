// Pages are built from nodes and never from markup, so that what people type stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

export const isTyping = (event) => event.target.matches?.("input, textarea, select") ?? false;

/** Gives the key of a shortcut: a plain one outside a text box, or one with Alt anywhere. */
export function onShortcut(handle) {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isTyping(event) && !event.target.closest("dialog")) {
      event.target.blur();
    }
    if (event.repeat || event.ctrlKey || event.metaKey) return;
    if (!event.altKey && isTyping(event)) return;
    // With Alt, some keyboards give another character, such as "å" for A.
    const position = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
    const key = event.altKey && position && !/^\w$/.test(event.key) ? position : event.key;
    if (handle(key.toLowerCase())) event.preventDefault();
  });
}

/** Lets each element with a data-key be worked by that key. */
export function bindKeys() {
  onShortcut((key) => {
    const target = [...document.querySelectorAll("[data-key]")].find(
      (each) => each.dataset.key === key && each.checkVisibility(),
    );
    if (target?.matches("input")) target.focus();
    else target?.click();
    return Boolean(target);
  });
}

export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
