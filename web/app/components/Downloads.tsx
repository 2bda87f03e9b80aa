import { useMemo, useState } from "preact/hooks";
import type { Bytes } from "../core/bytes.ts";
import { type Command, findOption, listOutputArgs, withOptions } from "../core/command.ts";
import type { Progress, Result, VideoContainer } from "../core/protocol.ts";
import { Runner, listMessages } from "../core/runner.ts";
import { Menu } from "./controls.tsx";

const MENU_EXTENSIONS = { PNG: "png", SVG: "svg", "Animated SVG": "anim.svg", PDF: "pdf", CSV: "csv" };
/** A browser may start to read the file only after the user has chosen where to save it. */
const URL_LIFETIME_MILLISECONDS = 120_000;

function saveFile(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MILLISECONDS);
}

export function Downloads({ module, command }: { module: WebAssembly.Module; command: Command }) {
  const runner = useMemo(() => new Runner(module), [module]);
  const [progress, setProgress] = useState<Progress>();
  const [outcome, setOutcome] = useState<{ command: Command; result: Result }>();
  const startDownload = (extension: string, source = command, container?: VideoContainer): void => {
    const path = `${command.subcommand}.${extension}`;
    setProgress({});
    setOutcome(undefined);
    runner.run(
      { args: listOutputArgs(source, path), input: command.input, path, container },
      change => setProgress(previous => ({ ...previous, ...change })),
      result => {
        setProgress(undefined);
        setOutcome({ command, result });
        if (result.file) saveFile(`${command.subcommand}.${container ?? extension}`, result.file);
      },
    );
  };
  const cancelDownload = (): void => {
    runner.cancel();
    setProgress(undefined);
  };
  const result = outcome?.command === command ? outcome.result : undefined;
  const error = result && !result.file && listMessages(result, "error").join("\n");
  return (
    <div class="downloads">
      {error && <p role="alert">{error}</p>}
      {result?.missingEncoder && (
        <p role="alert">
          This browser has no H.264 encoder for this size, so it cannot make the MP4. Download a{" "}
          {result.missingEncoder.alternative ? "WebM or a GIF" : "GIF"} instead, or choose a smaller size.
        </p>
      )}
      {result?.missingEncoder?.alternative && (
        <button onClick={() => startDownload("mp4", command, "webm")}>Download WebM</button>
      )}
      {listMessages(result, "warning")
        .slice(-1)
        .map(warning => (
          <p key={warning} class="warning">
            {warning}
          </p>
        ))}
      {progress && (
        <div class="progress">
          <progress aria-label="Download" value={progress.share} />
          <button onClick={cancelDownload}>Cancel</button>
        </div>
      )}
      <button class="primary" onClick={() => startDownload("gif")}>
        Download GIF
      </button>
      <div class="row">
        <button aria-label="Download MP4" onClick={() => startDownload("mp4")}>
          MP4
        </button>
        <button aria-label="Download HTML" onClick={() => startDownload("html")}>
          HTML
        </button>
        <Menu label="More formats">
          {Object.entries(MENU_EXTENSIONS).map(([name, extension]) => (
            <button key={name} onClick={() => startDownload(extension)}>
              {name}
            </button>
          ))}
          {findOption(command.subcommand, "play") && (
            <button onClick={() => startDownload("html", withOptions(command, { play: [] }))}>Playable HTML</button>
          )}
        </Menu>
      </div>
    </div>
  );
}
