// Builds the app as one HTML file. web/build writes the bindings first.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";

const bindingsDirectory = join(import.meta.dirname, "bindings");

/** Moves the script, the styles and the compressed program into the page. */
const inlineAssets = {
  name: "inline-assets",
  enforce: "post",
  generateBundle(_, bundle) {
    const { "index.html": page, ...assets } = bundle;
    const takeAsset = extension => {
      const name = Object.keys(assets).find(it => it.endsWith(extension));
      delete bundle[name];
      return assets[name].code ?? assets[name].source;
    };
    const script = takeAsset(".js").replace(/<(?=!--|\/script)/gi, "\\x3C");
    const module = gzipSync(readFileSync(join(bindingsDirectory, "puzzlereel_wasm_bg.wasm")), { level: 9 });
    const scripts = `<script id="module" type="application/octet-stream">${module.toString("base64")}</script>
      <script type="module">${script}</script>`;
    page.source = page.source
      .replace(/<script type="module".*?<\/script>/, "")
      .replace(/<link rel="stylesheet".*?>/, () => `<style>${takeAsset(".css")}</style>`)
      .replace("</body>", () => `${scripts}</body>`);
  },
};

export default defineConfig({
  root: "app",
  logLevel: "warn",
  plugins: [inlineAssets],
  resolve: { alias: { bindings: bindingsDirectory } },
  build: { outDir: "../dist", emptyOutDir: true, modulePreload: false, chunkSizeWarningLimit: 2000 },
});
