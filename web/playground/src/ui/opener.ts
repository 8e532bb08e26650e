import { find } from "./dom.js";

/** Hands over the files that are dropped on the page, or chosen with the Open button, together. */
export function onFiles(open: (files: File[]) => void): void {
  const [overlay, input] = [find("#drop"), find<HTMLInputElement>("#file")];
  find("#open").onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) open([...input.files]);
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
    if (files.length > 0) open(files);
  });
}
