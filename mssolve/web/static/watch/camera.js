// The shared screen or window, and its pixels.

import { element } from "../dom.js";

const MOST_PIXELS = 9e6; // four bytes each must fit in a request
const WISHES = {
  video: { displaySurface: "window", cursor: "never", frameRate: 15 },
  selfBrowserSurface: "exclude",
};
const INSTEAD = "paste a screenshot into Analyse instead.";
const REFUSALS = {
  NotAllowedError: `Nothing was shared. Press the button again and choose your game's window. If the browser did not ask, allow it to record the screen in your system's privacy settings, or ${INSTEAD}`,
  TypeError: `This browser cannot share a screen. Use a desktop browser, or ${INSTEAD}`,
};

export const whyNotShared = ({ name, message }) =>
  REFUSALS[name] ?? `The screen could not be shared (${message}). Try again, or ${INSTEAD}`;

/** What can be said before trying: no phone can share. */
export const whyNeverShared = () =>
  navigator.mediaDevices?.getDisplayMedia ? "" : REFUSALS.TypeError;

export class Camera {
  #video = Object.assign(element("video"), { muted: true });
  #film = element("canvas").getContext("2d", { willReadFrequently: true });

  get isOn() {
    return Boolean(this.#video.srcObject);
  }

  /** Asks the user, and may throw. Calls `ended()` if the sharing is stopped from outside. */
  async start(ended) {
    const stream = await navigator.mediaDevices.getDisplayMedia(WISHES);
    this.stop();
    stream.getVideoTracks()[0].onended = ended;
    this.#video.srcObject = stream;
    this.#video.play().catch(() => {}); // it was stopped before its first frame
  }

  stop() {
    for (const track of this.#video.srcObject?.getTracks() ?? []) track.stop();
    this.#video.srcObject = null;
    this.#film.canvas.width = 0;
  }

  /** The pixels in a `[left, top, right, bottom]` box, or all. Null until there is a frame. */
  pixels(box) {
    const { videoWidth, videoHeight, readyState } = this.#video;
    if (readyState < HTMLMediaElement.HAVE_CURRENT_DATA || !videoWidth) return null;
    const step = Math.ceil(Math.sqrt((videoWidth * videoHeight) / MOST_PIXELS));
    const [width, height] = [videoWidth, videoHeight].map((side) => Math.floor(side / step));
    const [left, top, right, bottom] = box ?? [0, 0, width, height];
    Object.assign(this.#film.canvas, { width: right - left, height: bottom - top });
    this.#film.drawImage(this.#video, -left, -top, width, height);
    return this.#film.getImageData(0, 0, right - left, bottom - top);
  }
}

/** The part of `image` in a box, which may reach outside it. */
export function cropped(image, box) {
  if (!box) return image;
  const [left, top, right, bottom] = box.map(Math.round);
  const film = new OffscreenCanvas(right - left, bottom - top).getContext("2d", {
    willReadFrequently: true,
  });
  film.putImageData(image, -left, -top);
  return film.getImageData(0, 0, right - left, bottom - top);
}

export function areAlike(one, other) {
  if (one.width !== other?.width || one.height !== other.height) return false;
  const [these, those] = [one, other].map(({ data }) => new Int32Array(data.buffer));
  for (let at = 0; at < these.length; at++) if (these[at] !== those[at]) return false;
  return true;
}
