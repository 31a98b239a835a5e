/** The entry point under a bundler's development server, which moves scripts away from the .wasm beside them. */
import embedded from "./embedded.js";
import { setUsualSource } from "./loading.js";

setUsualSource(() => Uint8Array.from(atob(embedded), (letter) => letter.charCodeAt(0)));

export * from "./index.js";
