import type { Family } from './rule.ts';

export const limits: Family = {
  title: 'Limits',
  rules: [
    {
      id: 'too-complex',
      reasonCode: 'TOO_COMPLEX',
      reason: 'It is too long, or nests or expands too far, for the guard to read all of it.',
      safer: 'Split it into simpler commands, and put long text in a here-document with a quoted delimiter.',
      call: ({ incomplete }) => incomplete === true,
      match: [`${'eval '.repeat(16)}true`],
      pass: [`bash -c "sh -c 'make test'"`],
    },
  ],
};
