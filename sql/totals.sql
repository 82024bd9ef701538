-- The receipt's totals. Run events.sql first.
SELECT
  count(*) AS events,
  count_if(isToolCall) AS toolCalls,
  count_if(isLlmCall) AS llmCalls,
  count_if(failed) AS errors,
  count_if(blocked) AS blocked,
  count_if(rejected) AS rejected,
  count_if(wouldBlock) AS wouldBlock,
  coalesce(sum(inputTokens), 0) AS inputTokens,
  coalesce(sum(outputTokens), 0) AS outputTokens,
  round(sum(costUsd), 9) AS costUsd
FROM kya_events
