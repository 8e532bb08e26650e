import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from "three";

const LINE_PIXELS = 96;
const FONT = '600 54px ui-rounded, system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** Returns lines of text on a rounded plate that faces the camera. It is in the scene, so it shows in VR too. */
export function makeLabel(lines: readonly string[], lineMetres: number, light = false): Sprite {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.font = FONT;
  canvas.width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 0.8 * LINE_PIXELS;
  const margin = lines.length > 1 ? LINE_PIXELS / 4 : 0;
  canvas.height = lines.length * LINE_PIXELS + 2 * margin;

  pen.fillStyle = light ? "#ffffffe6" : "#232946";
  pen.roundRect(1, 1, canvas.width - 2, canvas.height - 2, LINE_PIXELS / 2);
  pen.fill();
  Object.assign(pen, {
    font: FONT,
    fillStyle: light ? "#232946" : "#fff",
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const [i, line] of lines.entries()) pen.fillText(line, canvas.width / 2, margin + (i + 0.53) * LINE_PIXELS);

  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const label = new Sprite(new SpriteMaterial({ map, fog: false, toneMapped: false, depthWrite: false }));
  label.scale.set(canvas.width, canvas.height, 0).multiplyScalar(lineMetres / LINE_PIXELS);
  label.scale.z = 1;
  return label;
}
