import { find } from "./dom.js";

/** Hands over each file that is dropped on the page or chosen with the Open button. */
export function onFile(open: (file: File) => void): void {
  const [overlay, input] = [find("#drop"), find<HTMLInputElement>("#file")];
  find("#open").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) open(input.files[0]);
    input.value = ""; // so that the same file can be chosen again, once it is fixed
  };
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  window.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) overlay.hidden = true;
  });
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    overlay.hidden = true;
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) open(files.find(({ name }) => /\.glb$/i.test(name)) ?? files[0]);
  });
}
