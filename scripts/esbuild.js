// The esbuild settings that the build, the tests and the benchmarks share. src/build-imports.d.ts types the plugins.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import Handlebars from 'handlebars';
import { PRICE_LIBRARY, priceTable } from './price-table.js';

/** Every file that went into a nested build, for the licence notices. */
export const inlinedInputs = new Set();

async function bundleToText(path, options) {
  const result = await build({ entryPoints: [path], bundle: true, write: false, metafile: true, plugins, ...options });
  for (const input of Object.keys(result.metafile.inputs)) inlinedInputs.add(input);
  return result.outputFiles[0].text;
}

async function compileValidator(path) {
  const source = await bundleToText(path, { format: 'esm' });
  const { default: schema } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const ajv = new Ajv({ code: { source: true, esm: true }, allowUnionTypes: true });
  return standalone(ajv, ajv.compile(schema));
}

/** Templates ship inside every page. Only a name that is given arguments is a helper, which halves their code. */
function precompile(source) {
  const helpers = [...source.matchAll(/(?:\{\{~?|\()(\w+) /g)].map(([, name]) => [name, true]);
  const options = { preventIndent: true, knownHelpersOnly: true, knownHelpers: Object.fromEntries(helpers) };
  return Handlebars.precompile(source.replace(/^ +/gm, ''), options);
}

const bySuffix = (name, load) => ({
  name,
  setup(builder) {
    builder.onResolve({ filter: new RegExp(`\\?${name}$`) }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.split('?')[0]),
      suffix: `?${name}`,
    }));
    builder.onLoad({ filter: /./ }, ({ path, suffix }) => (suffix === `?${name}` ? load(path) : undefined));
  },
});

const plugins = [
  bySuffix('validator', async (path) => ({ contents: await compileValidator(path), loader: 'js' })),
  bySuffix('prices', async (path) => {
    inlinedInputs.add(PRICE_LIBRARY);
    return { contents: JSON.stringify(await priceTable(JSON.parse(readFileSync(path, 'utf8')))), loader: 'json' };
  }),
  bySuffix('text', (path) => ({ contents: JSON.stringify(JSON.parse(readFileSync(path, 'utf8'))), loader: 'text' })),
  bySuffix('inline', async (path) => ({
    contents: await bundleToText(path, { minify: true, format: 'iife', target: 'es2022', legalComments: 'none' }),
    loader: 'text',
  })),
  {
    name: 'handlebars',
    setup(builder) {
      builder.onLoad({ filter: /\.hbs$/ }, ({ path }) => ({
        contents: `export default ${precompile(readFileSync(path, 'utf8'))}`,
      }));
    },
  },
];

export const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  logLevel: 'warning',
  plugins,
};

export const asModules = {
  ...forNode,
  format: 'esm',
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};
