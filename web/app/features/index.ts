import { compass } from "./compass/Editor.tsx";
import type { Feature } from "./feature.ts";
import { knight } from "./knight/Editor.tsx";
import { labyBox } from "./laby-box/Editor.tsx";
import { rushHour } from "./rush-hour/Editor.tsx";
import { solver } from "./solver/Editor.tsx";

export const FEATURES: Feature[] = [rushHour, compass, knight, labyBox, solver];
