// The site's Pillow has no decoder for JPEG, WebP, AVIF or HEIC, so the browser decodes those.

import { OPTIONS } from "./build.js";

const FOREIGN = /^(\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyp)/s;

/** `{width, height, data}`. Any other file gives nothing, and so does a damaged one. */
export async function decoded(bytes) {
  if (!FOREIGN.test(String.fromCharCode(...bytes.subarray(0, 12)))) return;
  const wishes = { colorSpaceConversion: "none", premultiplyAlpha: "none" }; // as Pillow reads it
  const image = await createImageBitmap(new Blob([bytes]), wishes).catch(() => null);
  if (!image) return;
  const { width, height } = image;
  const isRefused = width * height > OPTIONS.max_pixels; // for its size alone
  const data = isRefused ? new Uint8Array() : pixelsOf(image);
  image.close();
  return { width, height, data };
}

function pixelsOf(image) {
  const { width, height } = image;
  const film = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  film.drawImage(image, 0, 0);
  const { data } = film.getImageData(0, 0, width, height);
  film.canvas.width = 0;
  return data;
}
