import { render } from "preact";
import { App } from "./App.tsx";
import { loadModule } from "./core/module.ts";
import { Store } from "./core/store.ts";
import { FEATURES } from "./features/index.ts";
import "./style.css";

async function startApp(root: HTMLElement): Promise<void> {
  try {
    const module = await loadModule();
    const store = new Store(FEATURES);
    await store.readAddress();
    root.replaceChildren();
    render(<App module={module} store={store} />, root);
  } catch (error) {
    render(<p role="alert">puzzlereel could not start in this browser: {String(error)}</p>, root);
  }
}

void startApp(document.getElementById("app") ?? document.body);
