/** As much of a document as laying out text needs. Every letter is 0.6 em wide. */

class Element {
  attributes = {};
  style = {};
  text = "";

  setAttribute(name, value) {
    this.attributes[name] = value;
  }
  removeAttribute(name) {
    delete this.attributes[name];
  }
  append(...texts) {
    this.text += texts.join("");
  }
  getContext() {
    return { measureText: (text) => ({ width: 60 * text.length }) };
  }
}

globalThis.document = { createElement: () => new Element() };
