// The app's downloads, links, copied commands and limits.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import {
  FILE_ADDRESS,
  HTTP_ADDRESS,
  copyText,
  formatFragment,
  openApp,
  takeDownload,
  waitForAlert,
  waitForAnswer,
} from "./app.js";
import { program } from "./program.js";
import { folder, piece, playerIn, press, run, shows, write } from "./support.js";

const readOutput = name => readFileSync(join(folder, name));
const formatInput = bytes => `&input=${deflateRawSync(bytes).toString("base64url")}`;

test("every download is the native program's file, or a video that decodes to the same frames", async () => {
  const options = ["--size", "160x120", "--duration", "1"];
  const page = await openApp(FILE_ADDRESS + formatFragment(`compass ${options.join(" ")}`));
  const extensions = {
    GIF: "gif",
    HTML: "html",
    PNG: "png",
    SVG: "svg",
    "Animated SVG": "anim.svg",
    PDF: "pdf",
    CSV: "csv",
  };
  run("compass", ...options, ...[...Object.values(extensions), "mp4"].flatMap(it => ["-o", `compass.${it}`]));
  for (const [format, extension] of Object.entries(extensions)) {
    const isInMenu = !["GIF", "HTML"].includes(format);
    if (isInMenu) await press(page, "More formats");
    await press(page, isInMenu ? format : `Download ${format}`);
    const { name, bytes } = await takeDownload(page);
    // The last digits of a layout depend on the platform's math library.
    const normalize = file => file.toString("latin1").replace(/(\.\d{6})\d+|data-checksum="\d+"/g, "$1");
    assert.ok(name === `compass.${extension}` && normalize(bytes) === normalize(readOutput(name)), name);
  }

  await press(page, "Licences");
  assert.match(await page.getByRole("dialog").innerText(), /SIL OPEN FONT LICENSE[^]*mediabunny/);
  await press(page, "Close");

  await press(page, "Download MP4");
  await page.waitForFunction(() => window.download || document.querySelector("[role=alert]"));
  if (await page.getByRole("alert").count()) {
    await waitForAlert(page, "no H.264 encoder");
    await press(page, "Download WebM");
  }
  const video = await takeDownload(page);
  write(`app-${video.name}`, video.bytes);
  const decode = name =>
    execFileSync("ffmpeg", ["-v", "error", "-i", name, "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], {
      cwd: folder,
      maxBuffer: 1e8,
    });
  const [actual, expected] = [`app-${video.name}`, "compass.mp4"].map(decode);
  assert.equal(actual.length, expected.length);
  assert.ok(actual.reduce((sum, value, index) => sum + Math.abs(value - expected[index]), 0) / actual.length < 8);

  await press(page, "More formats");
  await press(page, "Playable HTML");
  await page.goto(write("game.html", (await takeDownload(page)).bytes));
  await piece(page, "A").waitFor();
});

test("a copied link and a copied command give the same result, and text stays text", async () => {
  const title = `<img src=x onerror=alert(1)> 'a' "$HOME" &+%`;
  const page = await openApp(
    HTTP_ADDRESS +
      formatFragment("boards --size 120 --step 1 -o x.mp4") +
      formatInput("a\n1 2\n0 3\n\n</script>it's\n1 2\n3 0\n"),
  );
  await page.getByLabel("Title").fill(title);
  await press(page, "Download GIF");
  const { bytes } = await takeDownload(page);
  const env = { PATH: `${dirname(program)}:${process.env.PATH}` };
  execFileSync("sh", ["-c", await copyText(page, "Copy command")], { cwd: folder, env, stdio: "pipe" });
  assert.ok(bytes.equals(readOutput("boards.gif")));

  const fresh = await openApp((await copyText(page, "Copy link")).replace(HTTP_ADDRESS, FILE_ADDRESS));
  await waitForAnswer(fresh, "2 boards of 2x2");
  assert.equal(await fresh.getByLabel("Title").inputValue(), title);
  assert.equal(await fresh.locator("iframe").getAttribute("sandbox"), "allow-scripts");
  await shows(await playerIn(fresh), "</script>it's");
});

test("a link that is damaged or inflates too far is refused, and input too long for one outlasts a reload", async () => {
  const page = await openApp(FILE_ADDRESS + formatFragment("boards") + formatInput(Buffer.alloc(200e6)));
  await waitForAlert(page, "limit of 10 MB");
  for (const [fragment, expected] of [
    ["#args=boards&input=%%%", "damaged"],
    ["#args=demo", "must start with"],
    ["#args=knight%20--sise%209", "--sise"],
  ]) {
    await page.evaluate(fragment => (location.hash = fragment), fragment);
    await waitForAlert(page, expected);
  }
  await page.evaluate(() => (location.hash = "#args=compass%200+1,4-4,0+2/oi,om,mi"));
  await waitForAnswer(page, "Press");

  await press(page, "Your solver");
  const header = Buffer.from(
    "\x93NUMPY\x01\x00\x46\x00" + "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }".padEnd(69) + "\n",
    "latin1",
  );
  const noise = randomBytes(400_000);
  header.write("(2,500,400)}", header.indexOf("(2, 2, 2)"), "latin1");
  await page
    .locator("input[type=file]")
    .setInputFiles(new URL(write("noise.npy", Buffer.concat([header, noise]))).pathname);
  await waitForAnswer(page, "2 boards of 500x400");
  await press(page, "Copy link");
  await waitForAlert(page, "too long for a link");
  await page.reload();
  await waitForAnswer(page, "2 boards of 500x400");
});

test("a long search shows its progress and the next edit cancels it, as Cancel does a download", async () => {
  const page = await openApp(FILE_ADDRESS + formatFragment("knight"));
  await page.getByLabel("Leap X").fill("1999");
  await page.locator(".answer .progress", { hasText: "solving" }).waitFor();
  await press(page, "Download GIF");
  await press(page, "Cancel");
  await page.getByLabel("Leap X").fill("3");
  await waitForAnswer(page, "after 4634 squares");
  assert.equal(await page.evaluate(() => window.download), undefined);
  assert.equal(await page.getByRole("progressbar").count(), 0);
});

test("a crash of the program gives a message and a fresh worker", async () => {
  const page = await openApp(FILE_ADDRESS + formatFragment("compass"));
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      Worker.prototype.postMessage = postMessage;
      // No allocation of this size can succeed.
      postMessage.call(this, { ...request, input: { length: 2 ** 32 - 2 } });
    };
  });
  await page.getByLabel("Title").fill("a");
  await waitForAlert(page, "lack of memory");
  await page.getByLabel("Title").fill("b");
  await waitForAnswer(page, "Press B 5 times");
});
