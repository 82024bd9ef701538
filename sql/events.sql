-- One row for each event. It reads a view named kya_export over the folder's Parquet files (see docs/export.md).
-- Several machines may hold the same event, each at another stage, so copies are merged as kya merges rows.
CREATE OR REPLACE TEMPORARY VIEW kya_events AS
WITH copies AS (
  SELECT
    id,
    min(ts) AS ts,
    max(project) AS project,
    max(model) AS model,
    max(toolId) AS toolId,
    max(ruleId) AS ruleId,
    bool_or(kind = 'tool') AS anyTool,
    bool_or(kind = 'llm') AS anyLlm,
    bool_or(kind = 'span') AS anySpan,
    bool_or(outcome = 'blocked') AS stopped,
    bool_or(coalesce(flags, '') LIKE '%approval:rejected%') AS rejected,
    bool_or(outcome = 'error') AS anyError,
    bool_or(wouldBlock) AS anyWouldBlock,
    bool_or(host <> 'import') AS live,
    max(inputTokens) AS inputTokens,
    max(outputTokens) AS outputTokens,
    max(costUsd) AS costUsd
  FROM kya_export
  GROUP BY id
),
parents AS (
  SELECT parentId, bool_or(kind = 'llm') AS ofLlm FROM kya_export WHERE parentId IS NOT NULL GROUP BY parentId
),
judged AS (
  -- A wrapper's usage is that of the call inside it. A machine that holds both has already made it a span.
  SELECT copies.*, parents.parentId IS NOT NULL AND (anySpan OR (anyLlm AND ofLlm)) AS wraps
  FROM copies LEFT JOIN parents ON parents.parentId = copies.id
)
SELECT
  id, ts, project, model, toolId, ruleId, rejected,
  stopped AND NOT rejected AS blocked,
  anyTool AS isToolCall,
  anyLlm AND NOT anyTool AND NOT wraps AS isLlmCall,
  anyError AND NOT stopped AS failed,
  anyWouldBlock AND NOT stopped AND NOT live AS wouldBlock,
  CASE WHEN NOT wraps THEN inputTokens END AS inputTokens,
  CASE WHEN NOT wraps THEN outputTokens END AS outputTokens,
  CASE WHEN NOT wraps THEN costUsd END AS costUsd
FROM judged
