/** tfaai.wasm in base64. The build writes the script. */
declare const embedded: string;
export default embedded;
