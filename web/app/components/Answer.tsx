import { listMessages } from "../core/runner.ts";
import type { Preview } from "../core/usePreview.ts";

/** The answer, an error, warnings, and the progress of a run. */
export function Answer({ preview, linkError }: { preview: Preview; linkError?: string }) {
  const { result, progress, isExplained } = preview;
  const error = linkError ?? listMessages(result, "error").join("\n");
  const text = (!isExplained && result?.stdout.trimEnd()) || "";
  return (
    <section class="answer" aria-label="Answer" aria-busy={Boolean(progress)}>
      <p role="status">{preview.headline ?? text.split("\n", 1)[0]}</p>
      {error && <p role="alert">{error}</p>}
      {listMessages(result, "warning")
        .slice(0, 3)
        .map(warning => (
          <p key={warning} class="warning">
            {warning}
          </p>
        ))}
      {text.includes("\n") && (
        <details>
          <summary>The whole answer</summary>
          <pre tabIndex={0}>{text}</pre>
        </details>
      )}
      {progress && (
        <label class="progress delayed">
          <progress value={progress.share} /> {progress.stage}
        </label>
      )}
    </section>
  );
}
