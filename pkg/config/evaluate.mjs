// Imports the configuration module named by the first argument, and writes its
// default export as JSON to the file named by the second.
import { writeFileSync } from 'node:fs';
import Module from 'node:module';
import { pathToFileURL } from 'node:url';

const [file, result] = process.argv.slice(1);

// defineConfig only gives editors its types, so its package need not be installed.
const definer = '@bydtech/llms-txt';
const asURL = (source) => 'data:text/javascript,' + encodeURIComponent(source);
const standIn = asURL('export const defineConfig = (config) => config;');
const entry = pathToFileURL(file).href;

// A .js file with import or export in it is a module, whatever package.json says.
const hooks = `
  import { readFileSync } from 'node:fs';
  export const resolve = (name, context, next) =>
    name === ${JSON.stringify(definer)} ? { url: ${JSON.stringify(standIn)}, shortCircuit: true } : next(name, context);
  export const load = (url, context, next) => {
    const source = url === ${JSON.stringify(entry)} ? readFileSync(new URL(url), 'utf8') : '';
    return /^\\s*(import[\\s{*'"]|export\\s)/m.test(source) ? { format: 'module', source, shortCircuit: true } : next(url, context);
  };`;

try {
  if (!Module.register) throw new Error(`node ${process.version} is too old; 20.6 or later is needed`);
  Module.register(asURL(hooks));
  const load = Module._load;
  Module._load = (name, ...rest) => (name === definer ? { defineConfig: (config) => config } : load(name, ...rest));

  const config = await (await import(entry)).default;
  if (config === undefined) throw new Error('the file has no default export');
  // JSON would drop these in silence, or write them as {}.
  const strict = (key, value) => {
    if (typeof value === 'function' || value instanceof RegExp || value instanceof Promise) {
      throw new Error(`${key || 'the default export'} is a ${value.constructor.name}, and must be plain data`);
    }
    return value === Infinity ? 0 : value;
  };
  writeFileSync(result, JSON.stringify({ config }, (key, value) => strict(key === 'config' ? '' : key, value)));
} catch (error) {
  writeFileSync(result, JSON.stringify({ error: (error?.name === 'Error' && error.message) || String(error) }));
}
process.exit(0); // a timer or a connection that the file left open must not hold the build
