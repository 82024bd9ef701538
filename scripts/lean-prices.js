// Makes the price library load sooner, which every command that shows a cost would feel.
// Tests bundle the library unchanged, and test/cost compares the built CLI with it for every model.
import { readFileSync } from 'node:fs';
import { waitForUpdate } from '@pydantic/genai-prices';
import { parse } from 'acorn';

const withoutProse = (key, value) => (key === 'description' || key === 'price_comments' ? undefined : value);

export const leanPrices = {
  name: 'lean-prices',
  setup(builder) {
    builder.onLoad({ filter: /genai-prices[\\/]dist[\\/]index\.js$/ }, async ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const table = parse(source, { ecmaVersion: 'latest', sourceType: 'module' }).body[0].declarations?.[0].init;
      const providers = await waitForUpdate();
      if (table?.elements?.length !== providers.length) throw new Error(`${path} no longer starts with its table.`);
      // JSON parses faster than a literal. The library sorts only its own ASCII keys, which needs no collator.
      const json = `JSON.parse(${JSON.stringify(JSON.stringify(providers, withoutProse))})`;
      const code = source.slice(table.end).replace(/([\w.]+)\.localeCompare\(([\w.]+)\)/g, '($1 < $2 ? -1 : 1)');
      return { contents: source.slice(0, table.start) + json + code };
    });
  },
};
