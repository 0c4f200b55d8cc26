// The site's Pillow has no decoder for JPEG or WebP. The browser has, and Pillow gets a BMP.

import { OPTIONS } from "./build.js";

const FOREIGN = /^(\xff\xd8\xff|RIFF.{4}WEBP)/s;
const HEADER_BYTES = 72;
const BITFIELDS = 3;

/** Any other file is left as it is, and so is a damaged one, for the solver to refuse. */
export async function asBitmap(bytes) {
  if (!FOREIGN.test(String.fromCharCode(...bytes.subarray(0, 12)))) return bytes;
  const wishes = { colorSpaceConversion: "none", premultiplyAlpha: "none" }; // as Pillow reads it
  const image = await createImageBitmap(new Blob([bytes]), wishes).catch(() => null);
  if (!image) return bytes;
  const { width, height } = image;
  const pixels = width * height > OPTIONS.max_pixels ? [] : pixelsOf(image); // its size refuses it
  image.close();
  const file = new Uint8Array(HEADER_BYTES + pixels.length);
  const topDown = -height;
  const onePlaneOf32Bits = 1 + (32 << 16);
  const fields = [file.length, 0, HEADER_BYTES, 56, width, topDown, onePlaneOf32Bits, BITFIELDS];
  const masks = [0xff, 0xff00, 0xff0000, 0xff000000];
  file.set(new TextEncoder().encode("BM"));
  file.set(new Uint8Array(Int32Array.of(...fields, 0, 0, 0, 0, 0, ...masks).buffer), 2);
  file.set(pixels, HEADER_BYTES);
  return file;
}

function pixelsOf(image) {
  const { width, height } = image;
  const film = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  film.drawImage(image, 0, 0);
  const { data } = film.getImageData(0, 0, width, height);
  film.canvas.width = 0;
  return data;
}
