// A picture in the Import dialogue, on which a drag says where the grid is.

import { byId } from "../dom.js";

const GRIP = 28; // pixels on the screen, round a corner of the box
const LEAST_SIDE = 8; // pixels: anything smaller was a click

export class Cropper {
  #root = byId("cropper");
  #image = this.#root.querySelector("img");
  #outline = this.#root.querySelector("span");
  #field;

  /** `field` holds the box as text, in the picture's own pixels. */
  constructor(field) {
    const image = this.#image;
    this.#field = field;
    field.oninput = () => this.#draw();
    // Only the browser's success in showing a file says that it is a picture.
    image.onload = () => {
      this.#root.hidden = false;
      this.#draw();
    };
    image.onpointerdown = (down) => {
      image.setPointerCapture(down.pointerId);
      const anchor = this.#opposite(down) ?? down;
      image.onpointermove = (event) => this.#drag(anchor, event);
    };
    image.onlostpointercapture = () => {
      image.onpointermove = null;
    };
  }

  show(file) {
    URL.revokeObjectURL(this.#image.src);
    this.#root.hidden = true;
    if (file) this.#image.src = URL.createObjectURL(file);
    else this.#image.removeAttribute("src");
  }

  /** A press on a corner of the box moves that corner, and leaves this one. */
  #opposite({ clientX, clientY }) {
    if (this.#outline.hidden) return null;
    const { left, top, right, bottom } = this.#outline.getBoundingClientRect();
    const nearFirst = (at, ends) => ends.sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    const [[x, farX], [y, farY]] = [
      nearFirst(clientX, [left, right]),
      nearFirst(clientY, [top, bottom]),
    ];
    return Math.hypot(x - clientX, y - clientY) < GRIP ? { clientX: farX, clientY: farY } : null;
  }

  #drag(...corners) {
    const { naturalWidth, naturalHeight } = this.#image;
    const { x, y, width, height } = this.#image.getBoundingClientRect();
    const span = (shareOf, pixels) =>
      corners
        .map((corner) => Math.round(pixels * Math.max(0, Math.min(1, shareOf(corner)))))
        .sort((one, other) => one - other);
    const [left, right] = span(({ clientX }) => (clientX - x) / width, naturalWidth);
    const [top, bottom] = span(({ clientY }) => (clientY - y) / height, naturalHeight);
    const isBox = Math.min(right - left, bottom - top) >= LEAST_SIDE;
    this.#field.value = isBox ? [left, top, right, bottom].join(", ") : "";
    this.#draw();
  }

  #draw() {
    const [left, top, right, bottom] = this.#field.value.split(",").map(Number);
    const { naturalWidth: width, naturalHeight: height } = this.#image;
    const insets = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    this.#outline.hidden = !insets.every(Number.isFinite);
    this.#outline.style.inset = insets.map((share) => `${100 * share}%`).join(" ");
  }
}
