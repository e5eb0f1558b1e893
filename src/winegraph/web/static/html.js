// Preact, with templates in place of a build step. A value in a template only ever becomes text, never markup.

import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export { createContext, render } from "./vendor/preact.js";
export { useContext, useEffect, useId, useLayoutEffect, useRef, useState } from "./vendor/hooks.js";

export const html = htm.bind(h);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
export const shortened = (text, most = 70) => (text.length > most ? `${text.slice(0, most).trimEnd()}…` : text);
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
