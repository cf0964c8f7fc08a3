// Runs the conformance suite on a Node.js older than 22 too. The suite imports
// fs.globSync, which those lack, for a command that has nothing to do with servers.
import { register } from "node:module";

const hook = `export async function load(url, context, next) {
  const loaded = await next(url, context);
  if (!url.endsWith("/conformance/dist/index.js")) return loaded;
  return { ...loaded, source: String(loaded.source).replace(/globSync as \\w+,/, "") };
}`;
register("data:text/javascript," + encodeURIComponent(hook));
await import("./node_modules/@modelcontextprotocol/conformance/dist/index.js");
