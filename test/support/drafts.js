// Runs an importer over records, without the pipeline around it.

/** What the importer emits, in order. A record that it would skip throws. */
export function draftsOf(importer, records) {
  const drafts = [];
  const reader = importer.open({
    path: 'input.jsonl',
    modified: 0,
    emit: (draft) => drafts.push({ ...draft }),
    attempt: (read) => read(),
    note() {},
  });
  for (const record of records) reader.read(record);
  reader.end?.();
  return drafts;
}
