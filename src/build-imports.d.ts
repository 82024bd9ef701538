// Imports that scripts/esbuild.js resolves at build time.

/** A precompiled Handlebars template. */
declare module '*.hbs' {
  const specification: TemplateSpecification;
  export default specification;
}

/** Browser code or CSS, bundled and minified into a string. */
declare module '*?inline' {
  const text: string;
  export default text;
}

/** An Ajv validator, compiled ahead of time from the module's default export. */
declare module '*?validator' {
  const validate: import('ajv').ValidateFunction;
  export default validate;
}

/** The price table, made from genai-prices and the corrections in the file. */
declare module '*?prices' {
  const table: { providers: import('./prices/table.ts').Provider[] };
  export default table;
}

/** A JSON file as one string, which costs a hook nothing until it is parsed. */
declare module '*.json?text' {
  const json: string;
  export default json;
}
