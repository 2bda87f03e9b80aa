import { useLayoutEffect, useRef } from "preact/hooks";
import type { Preview } from "../core/usePreview.ts";

const STILL_STYLE = "<style>body { margin: 0 } svg { display: block; width: 100%; height: 100vh }</style>";

/** The HTML output, or a still SVG, in a sandbox. */
export function PreviewFrame({ preview: { result, progress } }: { preview: Preview }) {
  const container = useRef<HTMLElement>(null);
  const file = result?.file;
  useLayoutEffect(() => {
    // Navigating one frame would add entries to the history, so each preview gets a new one.
    if (!file) return container.current?.replaceChildren();
    const [frame, markup] = [document.createElement("iframe"), new TextDecoder().decode(file)];
    frame.setAttribute("sandbox", "allow-scripts");
    Object.assign(frame, { title: "Preview", allow: "fullscreen *" });
    frame.srcdoc = markup.startsWith("<!doctype") ? markup : STILL_STYLE + markup;
    container.current?.replaceChildren(frame);
  }, [file]);
  return <section ref={container} class="preview" aria-label="Preview" aria-busy={Boolean(progress)} />;
}
